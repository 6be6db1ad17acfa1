import type { Sequence, Step } from '../../../sim/apiserver/recorded/sequence.js'

// A write does not validate the part that it ignores, but a wrong type there still upsets field ownership.

const group = 'misfits.example.com'
const type = { apiVersion: `${group}/v1`, kind: 'Misfit' }
const part = { type: 'object', properties: { size: { type: 'integer' } } }
const definition = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `misfits.${group}` },
  spec: {
    group,
    scope: 'Namespaced',
    names: { plural: 'misfits', kind: type.kind },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: {
          openAPIV3Schema: { type: 'object', properties: { spec: part, status: part, other: part } },
        },
      },
    ],
  },
}

const [fit, misfit] = [{ size: 2 }, { size: 'many' }]
const body = { ...type, metadata: { name: 'a' }, spec: { size: 1 } }
const target = { ...type, name: 'a', fieldManager: 'two' }
const STARTS: Record<string, Step> = {
  created: { ...type, verb: 'create', fieldManager: 'one', body },
  applied: { ...target, verb: 'patch', patchType: 'apply', fieldManager: 'one', body },
}
const CHANGES: Record<string, [object, string?]> = {
  'the spec, alone': [{ spec: misfit }, 'status'],
  'the spec, beside a new status': [{ spec: misfit, status: fit }, 'status'],
  'another field, beside a new status': [{ other: misfit, status: fit }, 'status'],
  'the status, alone': [{ status: misfit }],
  'the status, beside a new spec': [{ spec: fit, status: misfit }],
}

export default Object.entries(STARTS).flatMap(([how, start]) =>
  Object.entries(CHANGES).flatMap(([where, [change, subresource]]) => {
    const writes: Step[] = [
      { ...target, subresource, verb: 'update', edit: change },
      { ...target, subresource, verb: 'patch', patchType: 'merge', body: change },
    ]
    return writes.map((write) => ({
      name: `${how}, then ${write.verb} with a wrong type in ${where}`,
      definitions: [definition],
      steps: [start, write],
    }))
  }),
) satisfies Sequence[]
