import type { Sequence } from '../../../sim/apiserver/recorded/sequence.js'

const type = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' }
const definitionWith = (rule: object) => {
  const size = { type: 'integer', default: 1, 'x-kubernetes-validations': [rule] }
  const schema = { openAPIV3Schema: { type: 'object', properties: { size } } }
  return {
    metadata: { name: 'blanks.rules.example.com' },
    spec: {
      group: 'rules.example.com',
      scope: 'Namespaced',
      names: { plural: 'blanks', kind: 'Blank' },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  }
}

export default [{}, { rule: ' ' }, { rule: 'self >' }].map((rule) => ({
  name: `a default stands beside the faulty rule ${JSON.stringify(rule)}`,
  steps: [{ ...type, verb: 'create', body: definitionWith(rule) }],
})) satisfies Sequence[]
