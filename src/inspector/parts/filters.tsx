import type { ComponentChildren, VNode } from 'preact';
import { amended, type Route } from '../route.ts';
import { attributeParam, attributesOf } from '../scope.ts';
import { AttributeField } from './attribute-field.tsx';
import { Text } from './fields.tsx';
import { Range } from './range.tsx';

export { Choice, Text } from './fields.tsx';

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
