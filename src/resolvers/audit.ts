import type { Context } from './context.ts';

/** Logs work that changes stored records, with what came of it. Work that fails may have committed some slices. */
export async function audited<Result extends object>(
  context: Context,
  event: string,
  asked: object,
  work: Promise<Result>,
  factsOf: (result: Result) => object = (result) => result,
): Promise<Result> {
  try {
    const result = await work;
    context.audit(event, { ...asked, ...factsOf(result) });
    return result;
  } catch (error) {
    context.audit(event, { ...asked, brokeOff: true });
    throw error;
  }
}
