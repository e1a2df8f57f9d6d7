import { type Attribute, compareAttributes } from './attributes.ts';

// A tag is one thing that a turn or session can be filtered by, as a single text that an index can hold.

export const ATTRIBUTE_TAG = 'a:';
export const PARENT_TAG = 'p:';
const TOOL_TAG = 't:';

// The length is in code points, as SQL counts them.
export const attributeTagPrefix = (name: string): string => `${ATTRIBUTE_TAG}${[...name].length}:${name}=`;
export const attributeTag = ({ name, value }: Attribute): string => attributeTagPrefix(name) + value;
export const modelTag = (modelId: string): string => `m:${modelId}`;
export const toolTag = (toolName: string): string => TOOL_TAG + toolName;
export const parentTag = (sessionId: string): string => PARENT_TAG + sessionId;
export const isSessionTag = (tag: string): boolean => !tag.startsWith(TOOL_TAG);

/** Takes attribute tags, and gives their pairs sorted by name and value. */
export function attributesOfTags(rows: readonly { tag: string }[]): Attribute[] {
  return rows
    .map(({ tag }) => {
      const nameStart = tag.indexOf(':', ATTRIBUTE_TAG.length) + 1;
      const length = Number(tag.slice(ATTRIBUTE_TAG.length, nameStart - 1));
      const name = [...tag.slice(nameStart, nameStart + 2 * length)].slice(0, length).join('');
      return { name, value: tag.slice(nameStart + name.length + 1) };
    })
    .sort(compareAttributes);
}
