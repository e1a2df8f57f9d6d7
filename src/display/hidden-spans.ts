import { counted } from './units.ts';

/** Why spans that were accepted are nowhere to be seen. */
export const hiddenSpansText = (spans: number): string =>
  `${counted(spans, 'span')} ${spans === 1 ? 'shows' : 'show'} in no session: nothing in ${spans === 1 ? 'its trace' : 'their traces'} is a model call, a tool or an agent in a known convention.`;
