import { printSchema } from 'graphql';
import { type Flags, isOn } from '../../app/setting.ts';
import { subgraphPrefix } from '../../app/settings.ts';
import { buildSchema } from '../../schema/index.ts';
import { buildSubgraph } from '../../schema/subgraph.ts';
import { printLines } from '../output/terminal.ts';

export const schema = (flags: Flags): Promise<void> =>
  printLines([isOn(flags, 'subgraph') ? buildSubgraph(subgraphPrefix(flags)).sdl : printSchema(buildSchema())]);
