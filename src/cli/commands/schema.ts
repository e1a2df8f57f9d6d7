import { printSchema } from 'graphql';
import { buildSchema } from '../../schema/index.js';
import { buildSubgraph } from '../../schema/subgraph.js';
import { printLines } from '../output/terminal.js';
import { type Flags, isOn, subgraphPrefix } from '../settings.js';

export const schema = (flags: Flags): Promise<void> =>
  printLines([isOn(flags, 'subgraph') ? buildSubgraph(subgraphPrefix(flags)).sdl : printSchema(buildSchema())]);
