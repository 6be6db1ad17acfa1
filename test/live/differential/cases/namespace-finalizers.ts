import type { Sequence } from '../../../sim/apiserver/recorded/sequence.js'

const namespace = { apiVersion: 'v1', kind: 'Namespace' }
const twice = ['example.com/a', 'example.com/a']

export default [twice, [...twice, 'orphan'], [...twice, 'foregroundDeletion']].flatMap((finalizers) =>
  [undefined, 'Background', 'Orphan', 'Foreground'].map((propagationPolicy) => ({
    name: `a namespace with ${finalizers.join(', ')} is deleted by ${propagationPolicy ?? 'default'}`,
    steps: [
      { ...namespace, verb: 'create', body: { ...namespace, metadata: { name: '$ns-a', finalizers } } },
      { ...namespace, verb: 'delete', name: '$ns-a', body: { propagationPolicy } },
    ] as const,
  })),
) satisfies Sequence[]
