import type { Sequence, Step } from '../../../sim/apiserver/recorded/sequence.js'

// An apply keeps a null status, and makes one when it gives up a status's last field.

const properties = { ready: { type: 'integer' } }
const STATUS_SCHEMAS = {
  Plain: { type: 'object', properties },
  Nullable: { type: 'object', properties, nullable: true },
  Open: { type: 'object', properties, 'x-kubernetes-preserve-unknown-fields': true },
  Defaulted: { type: 'object', properties, default: {} },
}

const group = 'nulls.example.com'
const definitionOf = (kind: string, status: object) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${kind.toLowerCase()}s.${group}` },
  spec: {
    group,
    scope: 'Namespaced',
    names: { plural: `${kind.toLowerCase()}s`, kind },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: { openAPIV3Schema: { type: 'object', properties: { status } } },
      },
    ],
  },
})

export default Object.entries(STATUS_SCHEMAS).flatMap(([kind, schema]) => {
  const type = { apiVersion: `${group}/v1`, kind }
  const apply = (status: unknown, subresource?: 'status'): Step => ({
    ...type,
    verb: 'patch',
    patchType: 'apply',
    fieldManager: 'one',
    name: 'a',
    subresource,
    body: { ...type, metadata: { name: 'a' }, status },
  })
  const statuses = {
    'a null as the first status': [null],
    'a null after a field': [{ ready: 1 }, null],
    'an empty status after a field': [{ ready: 1 }, {}],
    'no status after a field': [{ ready: 1 }, undefined],
    'a null after an empty status': [{}, null],
  }
  return Object.entries(statuses).map(([what, sent]) => ({
    name: `${kind}: an apply sends ${what}`,
    definitions: [definitionOf(kind, schema)],
    steps: [apply(undefined), ...sent.map((status) => apply(status, 'status'))],
  }))
}) satisfies Sequence[]
