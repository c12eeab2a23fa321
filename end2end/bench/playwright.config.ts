import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

export default defineConfig({ ...base, testDir: '.', testMatch: ['phone.ts', 'keystrokes.ts', 'room.ts'], workers: 1 });
