export const API = 'fleetwright.dev/v1alpha1'
export const object = (apiVersion, kind, name, rest = {}, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { name, ...metadata },
  ...rest,
})
export const settings = (name, data, metadata = {}) => object('v1', 'ConfigMap', name, { data }, metadata)
export const secret = (stringData, name = 'db') => object('v1', 'Secret', name, { stringData })
export const app = { name: 'app', image: 'app:1' }

export const web = (pod = {}, spec = {}, metadata = {}) =>
  object(
    'apps/v1',
    'Deployment',
    'web',
    {
      spec: {
        selector: { matchLabels: { app: 'web' } },
        template: { metadata: { labels: { app: 'web' } }, spec: { containers: [app], ...pod } },
        ...spec,
      },
    },
    metadata,
  )

export const placement = (selected, spec = {}, metadata = {}) =>
  object(
    API,
    'Placement',
    'web',
    { spec: { resourceSelectors: selected.map(({ apiVersion, kind }) => ({ apiVersion, kind })), ...spec } },
    metadata,
  )

export const widget = (spec, metadata = {}) => object('example.com/v1', 'Widget', 'one', { spec }, metadata)

export const widgets = (properties) =>
  object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'widgets.example.com', {
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: {
            openAPIV3Schema: { type: 'object', properties: { spec: { type: 'object', properties } } },
          },
        },
      ],
    },
  })

export const asYaml = (objects) =>
  objects
    .map((each) => JSON.stringify(each))
    .join('\n---\n')
    .replace(/^/, '---\n')
