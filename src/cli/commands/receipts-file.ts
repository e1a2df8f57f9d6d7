// Inferrail's --receipts and --config: the answer comes from one file, through a store that is thrown away.

import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { CommandFailure, UsageError } from '../../app/errors.ts';
import { type Flags, textSetting } from '../../app/setting.ts';
import { namesStore } from '../../app/settings.ts';
import { counted } from '../../display/units.ts';
import { NO_ATTRIBUTES } from '../../model/attributes.ts';
import type { Query } from '../backend/backend.ts';
import { withBackend } from '../backend/connect.ts';
import { warn } from '../output/terminal.ts';
import { AttributeNamesDocument } from './documents.generated.ts';

const inferrailConfig = z.object({ receipts: z.object({ path: z.string().optional() }).nullish() });

async function fileNamedBy(configPath: string): Promise<string> {
  const { parse } = await import('yaml');
  const text = await readFile(configPath, 'utf8').catch((error) => {
    throw new CommandFailure(`Cannot read ${configPath} (${error.code}).`);
  });
  try {
    return inferrailConfig.parse(parse(text, { logLevel: 'error' })).receipts?.path ?? 'inferrail-receipts.jsonl';
  } catch {
    // The parser's own message quotes the file, which may hold keys.
    throw new CommandFailure(`${configPath} is not an inferrail.yaml: it must be YAML, with text as receipts.path.`);
  }
}

async function receiptsFile(flags: Flags): Promise<string | undefined> {
  if (namesStore(flags) || flags.url !== undefined) {
    if (flags.receipts === undefined && flags.config === undefined) return undefined;
    throw new UsageError('--receipts and --config take the place of --data-dir, --database-url and --url.');
  }
  const config = textSetting(flags, 'config');
  return textSetting(flags, 'receipts') ?? (config && fileNamedBy(config));
}

/** Asks the store, or the file that the flags name in its place. */
export async function withRecords<Result>(flags: Flags, ask: (query: Query) => Promise<Result>): Promise<Result> {
  const file = await receiptsFile(flags);
  if (file === undefined) return withBackend(flags, ({ query }) => ask(query));
  const { importFile } = await import('../import/import-file.ts');
  const { ImportRun, rejectionLine } = await import('../import/run.ts');
  return withBackend(
    flags,
    async (backend) => {
      const run = new ImportRun(backend, { flags, attributes: NO_ATTRIBUTES });
      await importFile(run, file).finally(() => run.progress.finish());
      await backend.catchUp();
      const { rejected, rejections } = run.result;
      if (rejections[0])
        warn(`Left out ${counted(rejected, 'rejected record')}. The first: ${rejectionLine(rejections[0])}`);
      return ask(backend.query);
    },
    { target: { kind: 'memory' } },
  );
}

/** For a message about an attribute that nothing carries, which is usually a misspelt one. */
export async function otherAttributeNames(query: Query, name: string): Promise<string> {
  const { receipts, attempts } = await query(AttributeNamesDocument, {});
  const names = [...new Set([...receipts, ...attempts])];
  return names.length === 0 || names.includes(name) ? '' : ` Records have: ${names.slice(0, 20).join(', ')}.`;
}
