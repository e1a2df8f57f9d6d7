// The query names no customer. The token decides whose requests it sums.
const QUERY = `query ($from: DateTime) {
  usageReport(groupBy: [{ dimension: MODEL }], filter: { from: $from }) {
    total { ...Figures }
    groups { nodes { keys usage { ...Figures } } }
  }
}
fragment Figures on Usage { requests cost { certainty usd atLeastUsd atMostUsd } }`;

const costText = ({ certainty, usd, atLeastUsd, atMostUsd }) =>
  ({
    NONE: 'none',
    EXACT: `$${usd}`,
    ESTIMATE: `$${atLeastUsd} to $${atMostUsd}`,
    FLOOR: `at least $${atLeastUsd}`,
    UNKNOWN: 'unknown',
  })[certainty];

function addRow(section, label, { requests, cost }) {
  const row = section.insertRow();
  for (const text of [label, requests.toLocaleString(), costText(cost)]) row.insertCell().textContent = text;
}

async function show(table) {
  const { url, token } = await (await fetch('/ledger-token')).json();
  const response = await fetch(url, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ query: QUERY, variables: { from: new Date(Date.now() - 30 * 86_400_000) } }),
  });
  const { data, errors } = await response.json();
  if (errors) throw new Error(errors[0].message);
  const { total, groups } = data.usageReport;
  for (const { keys, usage } of groups.nodes) addRow(table.tBodies[0], keys[0] ?? 'Not recorded', usage);
  addRow(table.tFoot, 'Total', total);
  table.hidden = false;
}

const notice = document.querySelector('[role=status]');
show(document.querySelector('table')).then(
  () => notice.remove(),
  (error) => notice.replaceChildren(`Your usage could not be loaded: ${error.message}`),
);
