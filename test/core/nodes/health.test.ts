import fc from 'fast-check'
import { expect, test } from 'vitest'
import { correctedTaints, leftReady, sight, silentConditions } from '../../../core/nodes/health.js'

const node = (status, taints = [], uid = 'a') => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name: 'a', uid, resourceVersion: '1' },
  spec: { taints },
  status: { conditions: [{ type: 'Ready', status }] },
})

test('a node is heard when its newest heartbeat is first seen, whatever its clock says and in any order', () => {
  const times = fc.uniqueArray(
    fc.date({ noInvalidDate: true }).map((x) => x.toISOString()),
    { minLength: 6, maxLength: 6 },
  )
  fc.assert(
    fc.property(times, fc.array(fc.nat(5), { minLength: 1 }), (renewals, versions) => {
      const lease = (version) => ({
        metadata: { resourceVersion: `${version}` },
        spec: { renewTime: renewals[version] },
      })
      const last = versions.reduce(
        (seen, version, nowMs) => sight(seen, node('True'), lease(version), nowMs),
        undefined,
      )
      expect(last.heardAtMs).toBe(versions.indexOf(Math.max(...versions)))
    }),
  )
})

test('only leaving True begins an outage', () => {
  const states = ['True', 'False', 'Unknown']
  const begins = states.flatMap((a) =>
    states.filter((b) => leftReady(node(a), node(b))).map((b) => `${a} ${b}`),
  )
  expect(begins).toEqual(['True False', 'True Unknown'])
  expect(leftReady(node('True'), node('False', [], 'successor'))).toBe(false)
})

test("silence leaves others' conditions alone, and a second time changes nothing", () => {
  const other = { type: 'NetworkUnavailable', status: 'False' }
  const conditions = silentConditions(
    { ...node('True'), status: { conditions: [other, { type: 'Ready', status: 'True' }] } },
    0,
  )
  expect(conditions.slice(0, 2)).toMatchObject([
    other,
    { status: 'Unknown', lastTransitionTime: '1970-01-01T00:00:00Z' },
  ])
  expect(silentConditions({ ...node('True'), status: { conditions } }, 9000)).toEqual(conditions)
})

test("any taints are corrected in one step, and others' stay", () => {
  const taint = (key, effect = 'NoSchedule') => ({ key: `node.kubernetes.io/${key}`, effect })
  const others = [taint('unschedulable'), taint('unreachable', 'NoExecute')]
  const wanted = { True: [], False: [taint('not-ready')], Unknown: [taint('unreachable')] }
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.keys(wanted)),
      fc.subarray([...wanted.False, ...wanted.Unknown]),
      (status, ours) => {
        const taints = correctedTaints(node(status, [...others, ...ours])) ?? [...others, ...ours]
        expect(taints).toEqual([...others, ...wanted[status]])
        expect(correctedTaints(node(status, [...taints]))).toBeUndefined()
      },
    ),
  )
})
