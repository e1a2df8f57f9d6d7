import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openStore } from '../../src/store/open.ts';

// Creating an embedded store takes seconds, so tests copy this empty one.
export default async function setup(project) {
  const scratch = mkdtempSync(join(tmpdir(), 'turnledger-test-'));
  await (await openStore({ kind: 'folder', path: join(scratch, 'empty') }, console.error)).close();
  project.provide('scratch', scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
