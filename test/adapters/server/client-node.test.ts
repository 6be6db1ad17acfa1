import {
  AppsV1Api,
  CoreV1Api,
  KubeConfig,
  makeInformer,
  PatchStrategy,
  setHeaderOptions,
} from '@kubernetes/client-node'
import { serve } from 'fleetwright/node'
import { afterAll, expect, it } from 'vitest'
import { configMap, deployment } from './samples.js'

const namespace = 'default'
const fleet = await serve()
afterAll(() => fleet.close())
const config = new KubeConfig()
config.loadFromString(fleet.kubeconfig)

it('serves typed clients', async () => {
  const apps = config.makeApiClient(AppsV1Api)
  const web = { namespace, name: 'web' }
  const created = await apps.createNamespacedDeployment({ namespace, body: deployment('web') as never })
  await apps.patchNamespacedDeploymentScale(
    { ...web, body: { spec: { replicas: 5 } } },
    setHeaderOptions('Content-Type', PatchStrategy.MergePatch),
  )
  expect((await apps.listDeploymentForAllNamespaces()).items).toMatchObject([{ spec: { replicas: 5 } }])
  await expect(apps.replaceNamespacedDeployment({ ...web, body: created })).rejects.toMatchObject({
    code: 409,
  })
  await apps.deleteNamespacedDeployment(web)
  await expect(apps.readNamespacedDeployment(web)).rejects.toMatchObject({ code: 404 })
})

it('feeds an informer', async () => {
  const core = config.makeApiClient(CoreV1Api)
  await core.createNamespacedConfigMap({ namespace, body: configMap('before') })
  const informer = makeInformer(config, '/api/v1/namespaces/default/configmaps', () =>
    core.listNamespacedConfigMap({ namespace }),
  )
  const seen: string[] = []
  for (const verb of ['add', 'update', 'delete'] as const)
    informer.on(verb, (map) => seen.push(`${verb} ${map.metadata!.name}`))
  await informer.start()
  await core.createNamespacedConfigMap({ namespace, body: configMap('after') })
  await core.replaceNamespacedConfigMap({ namespace, name: 'after', body: configMap('after', { a: 'b' }) })
  await core.deleteNamespacedConfigMap({ namespace, name: 'before' })
  await expect
    .poll(() => seen, { timeout: 30_000 })
    .toEqual(['add before', 'add after', 'update after', 'delete before'])
  await informer.stop()
})
