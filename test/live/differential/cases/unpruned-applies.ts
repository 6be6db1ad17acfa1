import type { Sequence, Step } from '../../../sim/apiserver/recorded/sequence.js'

// Below a node that preserves unknown fields, an apply takes a field that pruning will drop.

const crate = { apiVersion: 'unpruned.example.com/v1', kind: 'Crate' }
const part = {
  type: 'object',
  'x-kubernetes-preserve-unknown-fields': true,
  properties: { inner: { type: 'object', properties: { known: { type: 'integer' } } } },
}
const crates = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'crates.unpruned.example.com' },
  spec: {
    group: 'unpruned.example.com',
    scope: 'Namespaced',
    names: { plural: 'crates', kind: 'Crate' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: { openAPIV3Schema: { type: 'object', properties: { spec: part, status: part } } },
      },
    ],
  },
}

const tidy = { inner: { known: 1 } }
const untidy = { inner: { known: 1, extra: 1 } }
const apply = (fields: object, subresource?: 'status'): Step => ({
  ...crate,
  verb: 'patch',
  patchType: 'apply',
  fieldManager: 'one',
  name: 'a',
  subresource,
  body: { ...crate, metadata: { name: 'a' }, ...fields },
})
const touch: Step = { ...crate, verb: 'patch', patchType: 'merge', name: 'a', body: {} }

const created = apply({ spec: tidy })
const inSpec = apply({ spec: untidy })
// An apply to status is not repeated: whether that is a write depends on whether a second has passed.
const openings = {
  'in a new object': [inSpec],
  'in spec, twice': [created, inSpec, inSpec],
  'in the status that it ignores': [apply({ spec: tidy, status: untidy })],
  'in status': [created, apply({ status: untidy }, 'status')],
  'in the spec that it ignores': [created, apply({ spec: untidy, status: tidy }, 'status')],
}

export default Object.entries(openings).map(([where, steps]) => ({
  name: `an apply has an unknown field ${where}`,
  definitions: [crates],
  steps: [...steps, touch, touch],
})) satisfies Sequence[]
