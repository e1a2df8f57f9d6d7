import type { Migration } from 'kysely/migration';
import * as ledgers from './0001-ledgers.ts';
import * as authorityAndDerived from './0002-authority-and-derived.ts';

/** Forward only, in name order. A released migration is never edited. */
export const migrations: Record<string, Migration> = {
  '0001-ledgers': ledgers,
  '0002-authority-and-derived': authorityAndDerived,
};
