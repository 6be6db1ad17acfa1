import { expect, test } from 'vitest'
import { builtInKinds, definition, objectMetaSchema } from '../../../../sim/apiserver/schema/built-in.js'
import { definitionRows } from '../../../../sim/apiserver/schema/definitions.generated.js'

const field = (struct: string, name: string) => definition(`io.k8s.${struct}`).fields.get(name)!

test('kinds carry what discovery says of them, in every served version', () => {
  expect(builtInKinds.find(({ kind }) => kind === 'Deployment')).toMatchObject({
    apiVersion: 'apps/v1',
    plural: 'deployments',
    singular: 'deployment',
    namespaced: true,
    shortNames: ['deploy'],
    categories: ['all'],
    subresources: ['scale', 'status'],
  })
  const autoscalers = builtInKinds.filter(({ kind }) => kind === 'HorizontalPodAutoscaler')
  expect(autoscalers.map(({ apiVersion }) => apiVersion)).toEqual(['autoscaling/v2', 'autoscaling/v1'])
})

test('every kind shares the schema of metadata', () => {
  for (const kind of builtInKinds)
    expect(kind.schema().fields.get('metadata')!.schema).toBe(objectMetaSchema())
})

test('every key of a list is a field of its items', () => {
  const fields = Object.keys(definitionRows).flatMap((name) => [...definition(name).fields.values()])
  const lists = fields.flatMap(({ schema }) =>
    schema.type === 'list' && schema.listType === 'map' ? [schema] : [],
  )
  expect(lists.length).toBeGreaterThan(50)
  for (const { keys, items } of lists) {
    expect(keys.length > 0 && keys.every((key) => items.type === 'object' && items.fields.has(key))).toBe(
      true,
    )
  }
})

test('fields say how they merge', () => {
  expect(field('api.core.v1.Container', 'ports')).toMatchObject({
    schema: { listType: 'map', keys: ['containerPort', 'protocol'] },
    patchStrategies: ['merge'],
    patchMergeKey: 'containerPort',
  })
  expect(field('api.core.v1.ContainerPort', 'protocol').default).toBe('TCP')
  expect(field('api.core.v1.PodSpec', 'volumes').patchStrategies).toEqual(['merge', 'retainKeys'])
  expect(objectMetaSchema().fields.get('finalizers')!.schema).toMatchObject({ listType: 'set' })
  expect(field('api.core.v1.ServiceSpec', 'selector').schema).toMatchObject({ atomic: true })
  expect(field('api.apps.v1.DeploymentSpec', 'selector').schema).toMatchObject({ atomic: true })
  expect(field('api.core.v1.PersistentVolumeSpec', 'claimRef').schema).toMatchObject({ atomic: false })
  expect(field('api.apps.v1.ControllerRevision', 'data').schema).toEqual({ type: 'any', atomic: true })
})

test('an unknown definition is refused by name', () => {
  expect(() => definition('constructor')).toThrow('definition: name "constructor"')
})
