// node client-node.mjs [BUG]
import process from 'node:process'
import { URLSearchParams } from 'node:url'
import { CoreV1Api, CustomObjectsApi, KubeConfig, setHeaderOptions, Watch } from '@kubernetes/client-node'
import { runController } from './controller.mjs'

const config = new KubeConfig()
config.loadFromFile(process.env.KUBECONFIG)
const core = config.makeApiClient(CoreV1Api)
const custom = config.makeApiClient(CustomObjectsApi)
const namespace = 'default'
const widget = { group: 'example.com', version: 'v1', plural: 'widgets', namespace }
const merge = setHeaderOptions('Content-Type', 'application/merge-patch+json')

const calls = {
  'GET widgets': (name, _, query) =>
    name
      ? custom.getNamespacedCustomObject({ ...widget, name })
      : custom.listNamespacedCustomObject({ ...widget, ...query }),
  'PATCH widgets': (name, body) => custom.patchNamespacedCustomObjectStatus({ ...widget, name, body }, merge),
  'GET configmaps': (name, _, query) =>
    name
      ? core.readNamespacedConfigMap({ namespace, name })
      : core.listNamespacedConfigMap({ namespace, ...query }),
  'POST configmaps': (_, body) => core.createNamespacedConfigMap({ namespace, body }),
  'PATCH configmaps': (name, body) => core.patchNamespacedConfigMap({ namespace, name, body }, merge),
  'DELETE configmaps': (name) => core.deleteNamespacedConfigMap({ namespace, name }),
}

const api = {
  async send(method, path, body) {
    const [, plural, name, query] = /default\/(\w+)\/?([^/?]*)[^?]*(.*)/.exec(path)
    try {
      const options = Object.fromEntries(new URLSearchParams(query))
      return { status: 200, body: await calls[`${method} ${plural}`](name, body, options) }
    } catch (error) {
      if (typeof error.code !== 'number') throw error
      return { status: error.code }
    }
  },
  watch: (path, resourceVersion, hear) =>
    new Promise((resolve, reject) =>
      new Watch(config).watch(path, { resourceVersion }, hear, resolve).catch(reject),
    ),
}

await runController(api, process.argv[2])
