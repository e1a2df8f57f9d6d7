import type { ObjectRef } from '@pothos/core';
import type { MeteredRequest } from '../model/records.ts';
import type { Rates } from '../model/usage.ts';
import { builder, type SchemaTypes } from './builder.ts';

const RatesRef = builder.objectRef<Rates>('Rates').implement({
  description: 'US dollars per million tokens, as frozen with a cost.',
  fields: (t) => {
    const rate = (key: Exclude<keyof Rates, 'source'>, tokens: string) =>
      t.field({
        type: 'Decimal',
        nullable: true,
        description: `For ${tokens}. Null when not known.`,
        resolve: (rates) => rates[key],
      });
    return {
      source: t.exposeString('source', {
        nullable: true,
        description: 'The price entry or source that these came from. Null when not known.',
      }),
      inputUsdPerMillion: rate('input', 'input tokens'),
      outputUsdPerMillion: rate('output', 'output tokens'),
      cacheReadUsdPerMillion: rate('cacheRead', 'input read from a cache'),
      cacheWriteUsdPerMillion: rate('cacheWrite', 'input written to a cache'),
    };
  },
});

type Metered = MeteredRequest & { details: { latencyMs: number; rates?: Rates | undefined } };

/** Adds the fields that an attempt and a receipt share. */
export function addMeteredFields<Shape extends Metered>(ref: ObjectRef<SchemaTypes, Shape>): void {
  const tokens = (what: string) =>
    ({ type: 'SafeInt', nullable: true, description: `${what}. Null when not reported.` }) as const;
  builder.objectFields(ref as unknown as ObjectRef<SchemaTypes, Metered>, (t) => ({
    providerId: t.exposeString('providerId', { description: 'Who served the request.' }),
    modelId: t.exposeString('modelId', { description: 'The model that served it.' }),
    latencyMs: t.float({ description: 'Milliseconds that it took.', resolve: (request) => request.details.latencyMs }),
    inputTokens: t.expose('inputTokens', tokens('Input tokens, cached ones included')),
    outputTokens: t.expose('outputTokens', tokens('Output tokens, reasoning included')),
    cacheReadInputTokens: t.expose('cacheReadInputTokens', tokens('Input tokens read from a cache')),
    cacheWriteInputTokens: t.expose('cacheWriteInputTokens', tokens('Input tokens written to a cache')),
    costUsd: t.expose('cost', {
      type: 'Decimal',
      nullable: true,
      description: 'US dollars, as stored. 0 is free; null is unknown.',
    }),
    rates: t.field({
      type: RatesRef,
      nullable: true,
      description: 'The rates frozen with the cost. Null where they are not known.',
      resolve: (request) => request.details.rates,
    }),
  }));
}
