import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first of these that is on PATH, unless the environment variable `setting` names another. */
export function program(names: string[], setting?: string): string {
  const folders = [...(process.env.PATH ?? '').split(delimiter), join(import.meta.dirname, '../../.tools/bin')];
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = (setting && process.env[setting]) || onPath.find(existsSync);
  if (!found) throw new Error(`Install ${names[0]}${setting ? `, or set ${setting} to its path` : ''}.`);
  return found;
}
