import { type Fields, isFields, itemsAt, valueAt } from '../../../core/objects/json/fields.js'
import { omit } from '../../../core/objects/json/omit.js'
import type { KubeObject } from '../../../core/objects/object.js'

const lastOfEach = (items: readonly unknown[], keys: readonly string[]): unknown[] =>
  items.filter(
    (item, index) =>
      !items
        .slice(index + 1)
        .some((later) => keys.every((key) => valueAt(later, key) === valueAt(item, key))),
  )

const withoutPortNames = (value: unknown): unknown =>
  isFields(value)
    ? Object.fromEntries(
        Object.entries(value)
          .filter(([key, each]) => key !== 'port' || typeof each !== 'string')
          .map(([key, each]) => [key, withoutPortNames(each)]),
      )
    : value

/** Of repeats the last arrives, and what referred to an earlier one is rewritten. */
function containerOnMember(container: unknown): unknown {
  const [env, ports] = [itemsAt(container, 'env'), itemsAt(container, 'ports')]
  const lastEnv = lastOfEach(env, ['name'])
  const lastPorts = lastOfEach(ports, ['containerPort', 'protocol'])
  let result = container as Fields
  if (lastPorts.length < ports.length) result = { ...(withoutPortNames(result) as Fields), ports: lastPorts }
  if (lastEnv.length === env.length) return result
  const refers = (entry: unknown): boolean => String(valueAt(entry, 'value')).includes('$(')
  return { ...result, env: lastEnv.map((entry) => (refers(entry) ? omit(entry, ['value']) : entry)) }
}

/** What a copy must contain of the value that the hub's object has at a path. */
export function copiedValueAt(source: KubeObject, path: readonly string[]): unknown {
  const value = valueAt(source, ...path)
  if (path.at(-1) === 'containers' && Array.isArray(value)) return value.map(containerOnMember)
  if (path.at(-1) !== 'data' || source.kind !== 'ConfigMap') return value
  const asks = (map: object | undefined, suffix: string): boolean =>
    Object.entries(map ?? {}).some(([key, text]) => key.endsWith(suffix) && /^true$/i.test(String(text)))
  const rest = omit(value, [
    ...(asks(source.metadata.annotations, '.openshift.io/inject-cabundle') ? ['service-ca.crt'] : []),
    ...(asks(source.metadata.labels, '.openshift.io/inject-trusted-cabundle') ? ['ca-bundle.crt'] : []),
  ])
  return Object.keys(rest).length > 0 ? rest : undefined
}
