/** Chromium heeds only its last list of these, so this one repeats those of Playwright's that bear on the tests. */
const UNWANTED_FEATURES = [
  // The address bar's pop-ups. Each new context would spend two seconds of CPU on them, beside the page under test.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // They would change where a page loads from, or when it takes input.
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'PaintHolding',
  'SuppressFullscreenFromUnfocusedView',
  'ThirdPartyStoragePartitioning',
  // They would call other hosts.
  'AimEnabled',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
];

export const FLAGS: string[] = [`--disable-features=${UNWANTED_FEATURES.join(',')}`];

/** With flags for reaching loopback by a name, which Chromium does not count as secure on plain HTTP. */
export const resolving = (name: string): string[] => [
  ...FLAGS,
  `--host-resolver-rules=MAP ${name} 127.0.0.1`,
  '--no-proxy-server',
];
