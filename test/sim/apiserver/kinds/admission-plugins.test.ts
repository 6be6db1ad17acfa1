import { expect, test } from 'vitest'
import { startServer } from '../server-under-test.js'

const pod = (spec = {}) => ({
  kind: 'Pod',
  body: { metadata: { name: 'a' }, spec: { containers: [{ name: 'a', image: 'a' }], ...spec } },
})
const claim = {
  kind: 'PersistentVolumeClaim',
  body: {
    metadata: { name: 'a' },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  },
}
const isRefused = ({ status }) => status >= 400

test.each([
  ['NamespaceLifecycle', { namespace: 'missing', body: { metadata: { name: 'a' } } }, isRefused],
  ['Priority', pod({ priorityClassName: 'missing' }), isRefused],
  ['RuntimeClass', pod({ runtimeClassName: 'missing' }), isRefused],
  ['DefaultTolerationSeconds', pod(), ({ body }) => 'tolerations' in body.spec],
  [
    'TaintNodesByCondition',
    { kind: 'Node', body: { metadata: { name: 'a' } } },
    ({ body }) => 'taints' in body.spec,
  ],
  ['StorageObjectInUseProtection', claim, ({ body }) => 'finalizers' in body.metadata],
])('%s acts unless it is disabled', (plugin, request, hasActed) => {
  const outcomes = [[], [plugin]].map((disabledPlugins) =>
    startServer({ disabledPlugins }).send('create', request),
  )
  expect(outcomes.map(hasActed)).toEqual([true, false])
})
