import type { ComponentChildren, VNode } from 'preact';
import { amended, type Route } from '../route.js';
import { attributeParam, attributesOf } from '../scope.js';
import { AttributeField } from './attribute-field.js';
import { Text } from './fields.js';
import { Range } from './range.js';

export { Choice, Text } from './fields.js';

/** The conditions that every list takes, around those of one view. */
export function Filters(props: { route: Route; defaultDays: string; children?: ComponentChildren }): VNode {
  const { route } = props;
  const attributes = attributesOf(route.params);
  return (
    <search class="filters">
      <Range params={route.params} defaultDays={props.defaultDays} />
      {props.children}
      <Text label="Model" name="model" params={route.params} />
      <AttributeField />
      {attributes.length > 0 && (
        <p class="chips">
          {attributes.map(({ name, value }) => (
            <a key={name} title="Remove this filter" href={amended(route, { [attributeParam(name)]: undefined })}>
              <span class="muted">{name}</span> <bdi>{value}</bdi> ×
            </a>
          ))}
        </p>
      )}
    </search>
  );
}
