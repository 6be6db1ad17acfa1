import { type JsonSchema, itemsOf, valuesOf } from '../../../../../sim/apiserver/crd/values/json-schema.js'
import { type Choice, items, maybe, oneOf, rarely, seldom, shape, weighted } from '../choices.js'

export const TEXTS = ['a', 'b', 'ab', '', 'é', '10.0.0.1', '500m', '1.2.3']

const FORMATTED: Record<string, string[]> = {
  duration: ['1h', '60m', '90s', '2 days'],
  'date-time': ['2020-01-01T00:00:00Z', '2020-01-01T01:00:00+01:00', '2021-06-01T12:00:00.5Z'],
  date: ['2020-01-01', '2021-06-01'],
  byte: ['YQ==', 'YWI='],
}

function objectsFor(schema: JsonSchema): Choice {
  const values = valuesOf(schema)
  if (values)
    return shape({
      a: maybe(valuesFor(values)),
      'b.c': maybe(valuesFor(values)),
      d: seldom(valuesFor(values)),
    })
  const fields = Object.entries(schema.properties ?? {}).map(([key, field]) => [
    key,
    weighted([schema.required?.includes(key) ? 60 : 2, valuesFor(field)], [1, undefined]),
  ])
  return shape({
    ...Object.fromEntries(fields),
    ...(schema['x-kubernetes-embedded-resource'] && {
      apiVersion: 'v1',
      kind: oneOf('Pod', 'Job'),
      metadata: maybe({ name: 'a' }, { labels: { a: 'b' } }),
    }),
    extra: schema['x-kubernetes-preserve-unknown-fields'] ? maybe(1, { a: 1 }) : rarely(1),
  })
}

function fittingValues(schema: JsonSchema): Choice {
  const { type, format = '' } = schema
  if (schema['x-kubernetes-int-or-string']) return oneOf(1, 2, 'a', '50%')
  if (type === 'string') return oneOf(...(schema.enum ?? FORMATTED[format] ?? TEXTS))
  if (type === 'integer') return oneOf(0, 1, 2, 3)
  if (type === 'number') return oneOf(0.5, 1, 2.5)
  if (type === 'boolean') return oneOf(true, false)
  if (type === 'object') return objectsFor(schema)
  const item = valuesFor(itemsOf(schema)!)
  return items(weighted([4, item], [1, undefined]), maybe(item), seldom(item))
}

/** Values from small pools, so that they often repeat. A few are null or of the wrong type. */
export const valuesFor = (schema: JsonSchema): Choice =>
  weighted([100, fittingValues(schema)], [schema.nullable ? 25 : 2, null], [1, oneOf(7, 'odd')])
