import * as z from 'zod';
import { UsageError } from '../../app/errors.ts';
import type { Flags } from '../../app/setting.ts';
import { projectSetting } from '../../app/settings.ts';
import { jwtAudience, jwtSecret } from '../../app/token-settings.ts';
import { signToken } from '../../http/signed-tokens.ts';
import { readAttributeList } from '../../model/attributes.ts';
import { printLines } from '../output/terminal.ts';
import { attributePair } from './values.ts';

const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400 };

const FLAGS = z.object({
  scope: z
    .array(z.string())
    .transform((given) => given.flatMap((text) => text.split(/[\s,]+/)))
    .pipe(z.array(z.enum(['read', 'write', 'admin'], 'must be read, write or admin')))
    .default(['read']),
  only: z.array(attributePair).optional(),
  expires: z
    .string()
    .regex(/^[1-9]\d{0,5}[smhd]$/, 'must be a time such as 90s, 15m, 12h or 30d')
    .transform((text) => Number.parseInt(text, 10) * SECONDS[text.at(-1) as keyof typeof SECONDS])
    .default(SECONDS.h),
});

/** Its scope and its life come from flags alone, so that a stray variable cannot widen them. */
export async function makeToken(flags: Flags): Promise<void> {
  const { data, error } = FLAGS.safeParse(flags);
  if (error) throw new UsageError(`--${String(error.issues[0]?.path[0])} ${error.issues[0]?.message}.`);
  const only = data.only && readAttributeList(data.only);
  if (typeof only === 'string') throw new UsageError(`--only: ${only}.`);
  if (only && data.scope.some((scope) => scope !== 'read')) throw new UsageError('A token with --only can only read.');
  const secret = jwtSecret(flags);
  if (secret === undefined)
    throw new UsageError("Set TURNLEDGER_JWT_SECRET to the server's secret, which signs the token.");
  const exp = Math.ceil(Date.now() / 1000) + data.expires;
  const claims = { exp, scope: data.scope.join(' '), project: projectSetting(flags), only };
  await printLines([await signToken(secret, jwtAudience(flags), claims)]);
}
