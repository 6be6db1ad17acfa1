import { CoreV1Api, KubeConfig } from '@kubernetes/client-node'
import { serve } from 'fleetwright/node'
import { onTestFinished, test } from 'vitest'

/** Gives each ConfigMap with the label `wants` a Secret. */
async function operator({ kubeconfig, signal }: { kubeconfig: string; signal: AbortSignal }) {
  const config = new KubeConfig()
  config.loadFromString(kubeconfig)
  const api = config.makeApiClient(CoreV1Api)
  const namespace = 'default'
  const reconcile = async () => {
    const { items } = await api.listNamespacedConfigMap({ namespace, labelSelector: 'wants' })
    const secrets = await api.listNamespacedSecret({ namespace })
    for (const name of items.map(({ metadata }) => metadata?.name))
      if (!secrets.items.some(({ metadata }) => metadata?.name === name))
        await api.createNamespacedSecret({ namespace, body: { metadata: { name } } })
  }
  while (!signal.aborted) {
    await reconcile().catch(() => 'tried again below')
    await new Promise((resolve) => setTimeout(resolve, 50))
  }
}

test('the operator outlasts a failed write and a crash', async () => {
  const fleet = await serve()
  onTestFinished(() => fleet.close())
  await fleet.run(operator)
  await fleet.failRequests({ verb: 'create', status: 500, times: 1 })
  await fleet.crash({ afterWrites: 1 })
  await fleet.apply({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'db', labels: { wants: 'yes' } },
  })
  await fleet.expect({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'db' } })
  await fleet.expectQuiet('200ms')
})
