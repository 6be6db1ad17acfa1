import { CoreV1Api, KubeConfig } from '@kubernetes/client-node'
import { serve } from 'fleetwright/node'
import { expect, onTestFinished, test } from 'vitest'

test('a client reads from the simulator', async () => {
  const fleet = await serve()
  onTestFinished(() => fleet.close())
  const config = new KubeConfig()
  config.loadFromString(fleet.kubeconfig)
  const namespace = await config.makeApiClient(CoreV1Api).readNamespace({ name: 'default' })
  expect(namespace.status?.phase).toBe('Active')
})
