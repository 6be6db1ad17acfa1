import { expect, test } from 'vitest'
import { jsonPatch } from '../../../../core/objects/json/json-patch.js'
import { deepFreeze } from '../../../../core/objects/json/fields.js'

const target = deepFreeze({ list: [1, 2], map: { 'a/b~': 1 } })

test.each([
  [{ op: 'add', path: '/list/1', value: 9 }, { list: [1, 9, 2] }],
  [{ op: 'add', path: '/list/-', value: 9 }, { list: [1, 2, 9] }],
  [{ op: 'remove', path: '/list/-1' }, { list: [1] }],
  [{ op: 'replace', path: '/map/a~1b~0', value: 2 }, { map: { 'a/b~': 2 } }],
  [{ op: 'move', from: '/list/0', path: '/list/1' }, { list: [2, 1] }],
  [{ op: 'copy', from: '/list', path: '/other' }, { other: [1, 2] }],
  [{ op: 'test', path: '/list', value: [1, 2] }, {}],
])('%j', (operation, changed) => {
  expect(jsonPatch(target, [operation]).right).toEqual({ ...target, ...changed })
})

test.each([
  { op: 'add', path: '/list/3', value: 1 },
  { op: 'add', path: '/none/a', value: 1 },
  { op: 'add', path: '/__proto__/polluted', value: 1 },
  { op: 'remove', path: '/map/constructor' },
  { op: 'replace', path: '/list/length', value: 0 },
  { op: 'test', path: '/list/0', value: '1' },
])('%j does not fit, and the error names it', (operation) => {
  expect(jsonPatch(target, [{ op: 'add', path: '/new', value: 1 }, operation]).left).toMatchObject({
    malformed: false,
    message: expect.stringContaining(`operation 1 (${operation.op} ${operation.path})`),
  })
})

test('anything but a list of maps is malformed', () => {
  expect(jsonPatch(target, { op: 'add' }).left.malformed).toBe(true)
  expect(jsonPatch(target, ['add']).left.malformed).toBe(true)
})

test('later operations change neither the patch nor the source of a copy', () => {
  const patch = deepFreeze([
    { op: 'add', path: '/__proto__', value: {} },
    { op: 'add', path: '/__proto__/a', value: 1 },
    { op: 'copy', from: '/__proto__', path: '/copy' },
    { op: 'add', path: '/copy/b', value: 2 },
  ])
  expect(JSON.stringify(jsonPatch({}, patch).right)).toBe('{"__proto__":{"a":1},"copy":{"a":1,"b":2}}')
})

test('copies that keep doubling the document are refused', () => {
  const patch = Array.from({ length: 60 }, () => ({ op: 'copy', from: '/list', path: '/list/-' }))
  expect(jsonPatch(target, patch).left.message).toContain('3 MiB')
})
