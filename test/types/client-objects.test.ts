import { loadYaml, V1Condition } from '@kubernetes/client-node'
import {
  compileLabelSelector,
  computeClusterOperations,
  conditionEvents,
  diffConditions,
  hashResources,
} from 'fleetwright'
import { expect, test } from 'vitest'

const metadata = { namespace: 'shop', name: 'web', labels: { _from: 'kept' } }
const podSelector = { matchExpressions: [{ key: 'app', operator: 'Exists' }] }
const wire = [
  {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'NetworkPolicy',
    metadata,
    spec: { podSelector, ingress: [{ from: [{ podSelector }] }] },
  },
  {
    apiVersion: 'v1',
    kind: 'LimitRange',
    metadata,
    spec: { limits: [{ type: 'Container', default: { cpu: '1' } }] },
  },
]
const stamped = wire.map((object) => ({
  ...object,
  metadata: { ...metadata, creationTimestamp: '2030-01-01T00:00:00Z' },
}))
const instances = stamped.map((object) => loadYaml(JSON.stringify(object)))

test("the client's objects count as what it would send", () => {
  expect(instances[0].spec.ingress[0]._from).toHaveLength(1)
  expect(instances[0].metadata.creationTimestamp).toBeInstanceOf(Date)
  expect(hashResources(instances)).toBe(hashResources(wire))
  expect(hashResources(instances.map((each) => ({ ...each })))).toBe(hashResources(wire))
  const plan = (desired) =>
    computeClusterOperations({ owner: 'a', clusters: [{ name: 'eu', desired, observed: [] }] })
  expect(plan(instances)).toStrictEqual(plan(wire))
  expect(compileLabelSelector(instances[0].spec.podSelector)).toEqual(compileLabelSelector(podSelector))
})

test("the client's conditions give events", () => {
  const condition = (status) =>
    Object.assign(new V1Condition(), {
      type: 'Ready',
      status,
      reason: 'Why',
      message: 'so',
      lastTransitionTime: new Date(0),
    })
  expect(conditionEvents(diffConditions([condition('True')], [condition('False')]))).toEqual([
    { type: 'Warning', reason: 'Why', note: 'so' },
  ])
})
