import { printSchema } from 'graphql';
import { type Flags, isOn } from '../../app/setting.js';
import { subgraphPrefix } from '../../app/settings.js';
import { buildSchema } from '../../schema/index.js';
import { buildSubgraph } from '../../schema/subgraph.js';
import { printLines } from '../output/terminal.js';

export const schema = (flags: Flags): Promise<void> =>
  printLines([isOn(flags, 'subgraph') ? buildSubgraph(subgraphPrefix(flags)).sdl : printSchema(buildSchema())]);
