// The parts of a plan and a state that two engines must agree on.
type Json = Record<string, unknown>;

const FRESH_ID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?<="id": ?")\d{10,19}(?=")/g;

/** Ids that are in `known` come from the state that both engines were given. The others are new, and differ. */
export function parseWithoutNewIds(text: string, known: string): Json {
  return JSON.parse(text.replace(FRESH_ID, (id) => (known.includes(id) ? id : 'new'))) as Json;
}

function list(value: unknown): Json[] {
  return (value ?? []) as Json[];
}

function truePaths(mask: unknown, at = ''): string[] {
  if (mask === true) return [at];
  return Object.entries(typeof mask === 'object' && mask ? mask : {}).flatMap(([key, inner]) =>
    truePaths(inner, `${at}.${key}`),
  );
}

function changeEssentials({ actions, before, after, after_unknown, after_sensitive, replace_paths }: Json) {
  return {
    actions,
    before,
    after,
    replace_paths,
    unknown: truePaths(after_unknown).toSorted(),
    sensitive: truePaths(after_sensitive).toSorted(),
  };
}

export function planEssentials(plan: Json) {
  const changes = list(plan.resource_changes).map(({ address, deposed, previous_address, action_reason, change }) => [
    [address, deposed].join(' ').trim(),
    { previous_address, action_reason, ...changeEssentials(change as Json) },
  ]);
  const outputs = Object.entries(plan.output_changes ?? {}).map(([name, change]) => [
    name,
    changeEssentials(change as Json),
  ]);
  return { changes: Object.fromEntries(changes) as Json, outputs: Object.fromEntries(outputs) as Json };
}

export function stateEssentials(state: Json) {
  const objects = list(state.resources).flatMap(({ module, mode, type, name, instances }) =>
    list(instances).map(
      ({ index_key, deposed, status, attributes, create_before_destroy, dependencies, sensitive_attributes }) => [
        [module, mode, type, name, index_key, deposed ? `deposed ${JSON.stringify((attributes as Json).id)}` : ''].join(
          ' ',
        ),
        {
          status,
          attributes,
          create_before_destroy,
          dependencies: dependencies ?? [],
          sensitive: list(sensitive_attributes)
            .map((path) => JSON.stringify(path))
            .toSorted(),
        },
      ],
    ),
  );
  return { objects: Object.fromEntries(objects) as Json, outputs: state.outputs ?? {} };
}

export function differences(ours: unknown, theirs: unknown, at = ''): string[] {
  if (ours && theirs && typeof ours === 'object' && typeof theirs === 'object') {
    const keys = [...new Set([...Object.keys(ours), ...Object.keys(theirs)])];
    return keys.flatMap((key) => differences((ours as Json)[key], (theirs as Json)[key], `${at}/${key}`));
  }
  const show = (value: unknown) => (value === undefined ? 'nothing' : JSON.stringify(value).slice(0, 150));
  return ours === theirs ? [] : [`${at}: ours is ${show(ours)}, OpenTofu's is ${show(theirs)}`];
}
