import { exactInteger, stringifyJson } from 'fleetwright'
import { simulate } from 'fleetwright/sim'
import { expect, test } from 'vitest'

test('a large integer keeps its digits', () => {
  const fleet = simulate({ clusters: ['hub'] })
  const record = { apiVersion: 'apps/v1', kind: 'ControllerRevision', metadata: { name: 'a' }, data: {} }
  fleet.apply({ ...record, revision: 1234567890123456789n })

  const revision = fleet.get(record)?.revision
  expect(revision === exactInteger('1234567890123456789')).toBe(true)
  expect(BigInt(String(revision)) + 1n).toBe(1234567890123456790n)
  expect(stringifyJson({ revision })).toBe('{"revision":1234567890123456789}')
})
