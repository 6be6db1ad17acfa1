// No apply can have a list with a repeated key, so a copy has another list with the same meaning.

import { canonicalJson } from '../../../../core/objects/json/canonical-json.js'
import { isFields, itemsAt, valueAt } from '../../../../core/objects/json/fields.js'
import { stringifyJson } from '../../../../core/objects/json/json-text.js'
import { counterpartOf } from './counterparts.js'
import { type Path, valueUnder, withValue } from './paths.js'

export const LIST_KEYS: readonly string[] = ['name', 'containerPort', 'mountPath', 'ip', 'uid', 'rule']

/** The value that a kubelet gives each variable. One that is not known here stands for itself. */
function environmentOf(env: readonly unknown[]): Map<unknown, string> {
  const values = new Map<unknown, string>()
  for (const entry of env) {
    const { name, value = '', valueFrom } = entry as { name: string; value?: string; valueFrom?: unknown }
    const expanded = value.replace(/\$\$|\$\(([^)]*)\)/g, (whole, other: string | undefined) =>
      other === undefined ? '$' : (values.get(other) ?? whole),
    )
    values.set(name, valueFrom ? `<${canonicalJson(valueFrom)}>` : expanded)
  }
  return values
}

/** The first example from which the container gets the same values, or else a list that spells them out. */
function envFor(wanted: readonly unknown[], examples: readonly unknown[]): readonly unknown[] {
  // What others have added may fill a reference that the hub leaves open.
  const isOurs = (entry: unknown): boolean =>
    wanted.some((each) => valueAt(each, 'name') === String(valueAt(entry, 'name')).split('_EARLIER_')[0])
  const meant = environmentOf(wanted)
  const meansIt = (example: unknown): example is readonly unknown[] => {
    const given = environmentOf(Array.isArray(example) ? example.filter(isOurs) : [])
    return [...meant].every(([name, value]) => given.get(name) === value)
  }
  const speltOut = (entry: unknown): unknown =>
    valueAt(entry, 'value') ? withValue(entry, ['value'], meant.get(valueAt(entry, 'name'))) : entry
  return examples.find(meansIt) ?? distinctItems('env', wanted).map(speltOut)
}

function keyOf(item: unknown): unknown {
  if (!isFields(item)) return item
  const { containerPort, protocol = 'TCP' } = item
  if (containerPort !== undefined) return stringifyJson([containerPort, protocol])
  return LIST_KEYS.map((key) => item[key]).find((value) => value !== undefined) ?? item
}

/** The last wins, but a port keeps its earlier fields, and an address all its host names. */
function merged(list: string, earlier: unknown, later: unknown): unknown {
  if (!isFields(earlier) || !isFields(later)) return later
  if (list !== 'hostAliases') return list === 'ports' ? { ...earlier, ...later } : later
  return { ...later, hostnames: [...new Set([earlier, later].flatMap((each) => itemsAt(each, 'hostnames')))] }
}

const KEYED_LISTS = new Set([
  ...['env', 'ports', 'hostAliases', 'imagePullSecrets', 'secrets', 'finalizers', 'ownerReferences'],
  ...['variables', 'x-kubernetes-validations', 'values', 'addresses', 'volumeLifecycleModes'],
  ...['verbs', 'apiGroups', 'resources', 'namespaces', 'nonResourceURLs'],
])

function distinctItems(list: string, wanted: readonly unknown[]): unknown[] {
  const items = new Map<unknown, unknown>()
  for (const item of wanted) items.set(keyOf(item), merged(list, items.get(keyOf(item)), item))
  return [...items.values()]
}

/** `ports` are the container's. Of two merged ports one name remains, so a probe that used the other gets the number. */
export function withoutRepeats(
  wanted: unknown,
  examples: readonly unknown[],
  key = '',
  ports: readonly unknown[] = [],
): unknown {
  // The merge schema of a CRD does not look into a schema's `items`.
  if (isFields(wanted) && !(['items', 'additionalProperties'].includes(key) && 'type' in wanted)) {
    const own = 'image' in wanted ? itemsAt(wanted, 'ports') : ports
    return Object.fromEntries(
      Object.entries(wanted).map(([name, value]) => [
        name,
        withoutRepeats(
          value,
          examples.map((each) => valueAt(each, name)),
          name,
          own,
        ),
      ]),
    )
  }
  if (key === 'port' && typeof wanted === 'string') {
    const isNamed = (port: unknown): boolean => valueAt(port, 'name') === wanted
    return distinctItems('ports', ports).some(isNamed)
      ? wanted
      : (valueAt(ports.find(isNamed), 'containerPort') ?? wanted)
  }
  if (!Array.isArray(wanted)) return wanted
  const named = key === 'secrets' ? wanted.filter((item) => valueAt(item, 'name')) : wanted
  const items = KEYED_LISTS.has(key) ? distinctItems(key, named) : wanted
  if (items.length === wanted.length)
    return wanted.map((item, i) =>
      withoutRepeats(
        item,
        examples.map((each) => counterpartOf(wanted, each, [String(i)])),
        '',
        ports,
      ),
    )
  return key === 'env' ? envFor(wanted, examples) : items
}

/** Variables of one name become one, so a path into any of them means them all. */
export function withRepeats(object: unknown, path: Path): Path[] {
  const depth = path.indexOf('env') + 1
  const env = depth > 0 && valueUnder(object, path.slice(0, depth))
  const name = valueUnder(object, [...path.slice(0, depth + 1), 'name'])
  if (!Array.isArray(env) || name === undefined) return [path]
  return env.flatMap((entry, index) => {
    if (valueAt(entry, 'name') !== name) return []
    return [String(index) === path[depth] ? path : path.with(depth, String(index))]
  })
}
