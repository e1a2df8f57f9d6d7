import { resolve } from 'node:path';
import envPaths from 'env-paths';
import * as z from 'zod';
import { isLoopback } from '../http/browser-guard.ts';
import type { ServerSettings } from '../http/services.ts';
import { hasTokens } from '../http/tokens.ts';
import { ERROR_TEXT_LEVELS, type IngestPolicy } from '../model/policy.ts';
import { projectName } from '../model/project-name.ts';
import type { StoreLocation } from '../store/open.ts';
import { UsageError } from './errors.ts';
import { commaList, type Flags, setting, wholeNumber } from './setting.ts';
import { serverTokens } from './token-settings.ts';

const databaseUrl = z
  .string()
  .regex(/^postgres(ql)?:\/\//, 'must be a postgres:// URL')
  .optional();
const origin = z
  .string()
  .regex(/^https?:\/\/[^/*?#@\s]+\/?$/i, { error: 'must list origins such as https://app.example.com', abort: true })
  .refine((text) => URL.canParse(text), 'must list origins such as https://app.example.com')
  .transform((text) => new URL(text).origin);

export function storeLocation(flags: Flags): StoreLocation {
  const url = setting(flags, 'databaseUrl', databaseUrl);
  const readUrl = setting(flags, 'databaseReadUrl', databaseUrl);
  if (flags.dataDir !== undefined && flags.databaseUrl !== undefined)
    throw new UsageError('Give --data-dir or --database-url, not both.');
  if (url !== undefined && flags.dataDir === undefined) return { kind: 'postgres', url, readUrl };
  if (readUrl !== undefined && url === undefined)
    throw new UsageError('TURNLEDGER_DATABASE_READ_URL needs TURNLEDGER_DATABASE_URL.');
  const folder = setting(flags, 'dataDir', z.string().min(1, 'must name a folder').optional());
  return { kind: 'folder', path: resolve(folder ?? envPaths('turnledger', { suffix: '' }).data) };
}

export type Target = StoreLocation | { kind: 'server'; url: string };

export const namesStore = (flags: Flags): boolean => flags.dataDir !== undefined || flags.databaseUrl !== undefined;

const serverUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL', abort: true })
  .transform((text) => new URL(text))
  .refine((url) => !url.username && !url.password, 'must hold no password; use TURNLEDGER_TOKEN')
  .transform((url) => url.origin + url.pathname.replace(/\/(graphql\/?)?$/, ''))
  .optional();

/** Where a command works. Any of the three flags wins over all of the three variables. */
export function target(flags: Flags): Target {
  if (namesStore(flags) && flags.url !== undefined)
    throw new UsageError('Give only one of --data-dir, --database-url and --url.');
  const url = namesStore(flags) ? undefined : setting(flags, 'url', serverUrl);
  return url === undefined ? storeLocation(flags) : { kind: 'server', url };
}

/** Undefined for the token's own, or else the default. */
export const projectSetting = (flags: Flags): string | undefined => setting(flags, 'project', projectName.optional());

/** Undefined where it is not set. */
export const errorTextSetting = (flags: Flags): IngestPolicy['errorText'] | undefined =>
  setting(flags, 'errorText', z.enum(ERROR_TEXT_LEVELS, 'must be none, runtime or all').optional());

export const ingestPolicy = (flags: Flags): IngestPolicy => ({
  errorText: errorTextSetting(flags) ?? 'none',
  attributeKeys: setting(flags, 'attributeKeys', commaList(z.string())),
});

export const priceFile = (flags: Flags): string | undefined => setting(flags, 'prices', z.string().optional());

export const maxRows = (flags: Flags): number => setting(flags, 'maxRows', wholeNumber(1, 1e9).default(500_000));

export const maxSubscribers = (flags: Flags): number =>
  setting(flags, 'maxSubscribers', wholeNumber(0, 1e6).default(1000));

export const subgraphPrefix = (flags: Flags): string | undefined =>
  setting(
    flags,
    'subgraphPrefix',
    z
      .string()
      .regex(/^[A-Za-z]\w*$/, 'must be a GraphQL name, such as Ledger')
      .optional(),
  );

export const logLevel = (flags: Flags): string =>
  setting(
    flags,
    'logLevel',
    z.enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent').default('info'),
  );

export function serverSettings(flags: Flags): ServerSettings {
  const settings: ServerSettings = {
    host: setting(flags, 'host', z.string().min(1, 'must name an address').default('127.0.0.1')),
    port: setting(flags, 'port', wholeNumber(0, 65_535).default(4000)),
    tokens: serverTokens(flags),
    allowedOrigins: setting(flags, 'allowedOrigins', commaList(origin)),
    subgraphPrefix: subgraphPrefix(flags),
    maxRows: maxRows(flags),
    maxSubscribers: maxSubscribers(flags),
  };
  if (!isLoopback(settings.host) && !hasTokens(settings.tokens)) {
    throw new UsageError(
      `Refusing to listen on ${settings.host} without a token. Set TURNLEDGER_ADMIN_TOKENS, TURNLEDGER_WRITE_TOKENS, TURNLEDGER_READ_TOKENS, TURNLEDGER_JWT_SECRET or TURNLEDGER_JWKS_URL.`,
    );
  }
  return settings;
}
