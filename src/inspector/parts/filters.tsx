import type { ComponentChildren, VNode } from 'preact';
import { amended, change, type Params, type Route } from '../route.js';
import { attributeParam, attributesOf, dayOf, daysOf } from '../scope.js';

interface Field {
  label: string;
  name: string;
  params: Params;
}

/** The first option is the default, and leaves the URL clean. */
export function Choice(props: Field & { options: Record<string, string>; pick?(value: string): void }): VNode {
  const { label, name, params, options } = props;
  const [fallback] = Object.keys(options);
  const pick = props.pick ?? ((value: string) => change({ [name]: value === fallback ? undefined : value }));
  return (
    <label>
      <span>{label}</span>
      <select aria-label={label} value={params[name] ?? fallback} onChange={(event) => pick(event.currentTarget.value)}>
        {Object.entries(options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export const Text = ({ label, name, params, type = 'search' }: Field & { type?: 'search' | 'date' }): VNode => (
  <label>
    <span>{label}</span>
    <input
      type={type as 'search'}
      placeholder="any"
      ref={(input) => {
        // Follows the URL, but never while someone is typing.
        if (input && input !== document.activeElement) input.value = params[name] ?? '';
      }}
      onChange={(event) => change({ [name]: event.currentTarget.value.trim() || undefined })}
    />
  </label>
);

const RANGES = {
  1: 'Today',
  7: 'Last 7 days',
  30: 'Last 30 days',
  90: 'Last 90 days',
  all: 'All time',
  dates: 'Dates…',
};

function Range({ params, defaultDays }: { params: Params; defaultDays: string }): VNode {
  const days = params.from || params.to ? 'dates' : (params.days ?? defaultDays);
  const pick = (value: string): void => {
    const today = dayOf(new Date());
    if (value === 'dates') change({ days: value, from: daysOf(params, defaultDays).from, to: today });
    else change({ days: value, from: undefined, to: undefined });
  };
  return (
    <>
      <Choice
        label="Time"
        name="days"
        params={{ days }}
        options={{ [days]: `Last ${days} days`, ...RANGES }}
        pick={pick}
      />
      {days === 'dates' && <Text label="From" name="from" params={params} type="date" />}
      {days === 'dates' && <Text label="Through" name="to" params={params} type="date" />}
    </>
  );
}

function AttributeField(): VNode {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const [, name = '', value = ''] = /^(.*?)=(.*)$/.exec(String(new FormData(form).get('pair'))) ?? [];
    change({ [attributeParam(name.trim())]: value.trim() });
    form.reset();
  };
  return (
    <form onSubmit={submit}>
      <label>
        <span>Attribute</span>
        <input name="pair" required pattern="[^=]+=.*" placeholder="name=value" title="name=value, then Enter" />
      </label>
    </form>
  );
}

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
