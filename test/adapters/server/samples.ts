export const configMap = (name, data = {}, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, ...metadata },
  data,
})

export const template = (containers: object[] = [{ name: 'web', image: 'web:1' }], spec = {}) => ({
  metadata: { labels: { app: 'web' } },
  spec: { containers, ...spec },
})

export const deployment = (name, containers?, kind = 'Deployment') => ({
  apiVersion: 'apps/v1',
  kind,
  metadata: { name },
  spec: { replicas: 2, selector: { matchLabels: { app: 'web' } }, template: template(containers) },
})

export const widgetDefinition = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'widgets.example.com' },
  spec: {
    group: 'example.com',
    scope: 'Namespaced',
    names: { plural: 'widgets', kind: 'Widget', shortNames: ['wd'] },
    versions: ['v1beta1', 'v1'].map((name) => ({
      name,
      served: true,
      storage: name === 'v1',
      subresources: {
        status: {},
        scale: { specReplicasPath: '.spec.size', statusReplicasPath: '.status.size' },
      },
      additionalPrinterColumns: [
        { name: 'Size', type: 'integer', jsonPath: '.spec.size' },
        { name: 'Lid', type: 'string', jsonPath: '.spec.parts[?(@.name=="lid")].colour' },
        { name: 'Parts', type: 'string', jsonPath: '.spec.parts[*].name', priority: 1 },
        { name: 'Last', type: 'string', jsonPath: '.spec.parts[-1]', priority: 1 },
        { name: 'Team', type: 'string', jsonPath: '.metadata.labels.example\\.com/team', priority: 1 },
        { name: 'Mistyped', type: 'boolean', jsonPath: '.spec.size', priority: 1 },
      ],
      schema: {
        openAPIV3Schema: {
          type: 'object',
          properties: {
            spec: {
              type: 'object',
              properties: {
                size: { type: 'integer' },
                parts: { type: 'array', items: { type: 'object', additionalProperties: { type: 'string' } } },
              },
            },
            status: { type: 'object', properties: { size: { type: 'integer' } } },
          },
        },
      },
    })),
  },
}

export const widget = {
  apiVersion: 'example.com/v1',
  kind: 'Widget',
  metadata: { name: 'box', labels: { 'example.com/team': 'a' } },
  spec: {
    size: 3,
    parts: [
      { name: 'base', colour: 'red' },
      { name: 'lid', colour: 'blue' },
    ],
  },
}
