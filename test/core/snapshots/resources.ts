export const configMap = (name, value = '', metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'shop', ...metadata },
  data: { value },
})

export const secret = (name, value, metadata = {}) => ({
  ...configMap(name, Buffer.from(value).toString('base64'), metadata),
  kind: 'Secret',
})

export const configMaps = (count, value = '') =>
  Array.from({ length: count }, (_, i) => configMap(`map-${String(i).padStart(3, '0')}`, value))
