import * as z from 'zod';
import { isLoopback } from '../http/browser-guard.ts';
import type { Signing } from '../http/signed-tokens.ts';
import type { Tokens } from '../http/tokens.ts';
import { UsageError } from './errors.ts';
import { commaList, type Flags, setting, textSetting } from './setting.ts';

const TOKEN = /^[\x21-\x7e]+$/;
const tokenList = commaList(z.string().regex(TOKEN, 'must list tokens of printable ASCII, without spaces'));
const token = z.string().trim().regex(TOKEN, 'must be printable ASCII, without spaces').optional();

export const clientToken = (flags: Flags): string | undefined => setting(flags, 'token', token);

// Every customer holds a token, against which a short secret can be guessed at leisure.
const secret = z.string().min(32, 'must be at least 32 characters; make one with: openssl rand -hex 32').optional();

export const jwtSecret = (flags: Flags): string | undefined => setting(flags, 'jwtSecret', secret);
export const jwtAudience = (flags: Flags): string => textSetting(flags, 'jwtAudience') ?? 'turnledger';

const HTTPS_RULE = 'must be an https:// URL, or an http:// one on loopback';
const keysUrlSetting = z
  .url({ protocol: /^https?$/, error: HTTPS_RULE, abort: true })
  .refine((text) => new URL(text).protocol === 'https:' || isLoopback(new URL(text).hostname), HTTPS_RULE)
  .optional();

function signing(flags: Flags): Signing | undefined {
  const [keysUrl, issuer] = [setting(flags, 'jwksUrl', keysUrlSetting), textSetting(flags, 'jwtIssuer')];
  if ((keysUrl === undefined) !== (issuer === undefined))
    throw new UsageError('Set TURNLEDGER_JWKS_URL and TURNLEDGER_JWT_ISSUER together.');
  const company = keysUrl && issuer ? { keysUrl, issuer } : undefined;
  const secret = jwtSecret(flags);
  return company || secret ? { audience: jwtAudience(flags), secret, company } : undefined;
}

export const serverTokens = (flags: Flags): Tokens => ({
  read: setting(flags, 'readTokens', tokenList),
  write: setting(flags, 'writeTokens', tokenList),
  admin: setting(flags, 'adminTokens', tokenList),
  signing: signing(flags),
});
