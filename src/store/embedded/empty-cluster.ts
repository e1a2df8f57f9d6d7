import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** A PostgreSQL data folder with our empty tables, made by the build. Making one at run time takes seconds and half a gigabyte. */
export function emptyCluster(): Blob {
  const path = createRequire(import.meta.url).resolve('#empty-cluster');
  return new Blob([readFileSync(path)], { type: 'application/x-gzip' });
}
