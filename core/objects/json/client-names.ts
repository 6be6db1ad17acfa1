import { type Fields, isFields } from './fields.js'

interface ClientClass {
  readonly attributeTypeMap?: readonly { readonly name: string; readonly baseName: string }[]
}

/** Whether JSON text has a key like those that `withWireNames` replaces. */
export const mayHaveClientNames = (json: string): boolean => /"(_|x_kubernetes_)\w+":/.test(json)

/** The classes of `@kubernetes/client-node` rename a few fields, such as `from` to `_from`. This undoes it. */
export function withWireNames(value: unknown): unknown {
  if (typeof (value as Fields | undefined)?.toJSON === 'function') return value
  if (Array.isArray(value)) return value.map(withWireNames)
  if (!isFields(value)) return value
  const attributes = (Object.getPrototypeOf(value)?.constructor as ClientClass | undefined)?.attributeTypeMap
  const wireName = (key: string): string => attributes?.find(({ name }) => name === key)?.baseName ?? key
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [wireName(key), withWireNames(field)]),
  )
}
