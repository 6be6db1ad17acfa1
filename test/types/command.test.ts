import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { complaintsAbout } from './compile.js'
import { folderWith, printTypes } from './printed.js'

const crds = readFileSync(new URL('crds.yaml', import.meta.url), 'utf8')

const USE = String.raw`
import { apply, create, type KubeObject } from 'fleetwright'
import { Widget, WidgetV1beta1 } from './kinds.js'
const metadata = { name: 'a' }
const spec = { size: 1, 'it\'s \\ "odd"\n': 'c\\', '2fa': null, port: 'http', modes: ['a'], grid: [[1]] } as const
export const whole: Widget = { ...Widget, metadata, spec: { ...spec, labels: { a: 'b' }, marker: {}, free: [1] } }
export const plain: KubeObject = whole
apply({ ...Widget, metadata, spec: { template: { apiVersion: 'v1', kind: 'Pod', metadata, spec: {} } } })
apply({ ...WidgetV1beta1, metadata, anything: { at: 'all' } })
create({ ...WidgetV1beta1, metadata, anything: { at: 'all' } })
// @ts-expect-error
create({ ...Widget, metadata, spec: {} })
// @ts-expect-error
apply({ ...Widget, metadata, spec: { modes: ['c'] } })
// @ts-expect-error
apply({ ...Widget, metadata, spec: { port: true } })
// @ts-expect-error
apply({ ...Widget, metadata, spec: { marker: { dropped: 1 } } })
// @ts-expect-error
apply({ ...WidgetV1beta1, metadata: { name: 1 } })
`

test('odd CRDs give a module that compiles and types their objects', { timeout: 180_000 }, async () => {
  const { status, out, err } = await printTypes(folderWith({ 'a.yaml': crds }), 'a.yaml', 'a.yaml')
  expect([status, err]).toEqual([0, ''])
  expect(out).not.toMatch(/[^\n -~]|@/)
  const folder = folderWith({ 'kinds.ts': out, 'use.ts': USE })
  expect([...complaintsAbout([join(folder, 'kinds.ts'), join(folder, 'use.ts')])]).toEqual([])
  expect({ ...(await import(join(folder, 'kinds.ts'))) }).toEqual({
    Widget: { apiVersion: 'example.com/v1', kind: 'Widget' },
    WidgetV1beta1: { apiVersion: 'example.com/v1beta1', kind: 'Widget' },
    OneExampleComPart: { apiVersion: 'one.example.com/v1', kind: 'Part' },
    _2ExampleComPart: { apiVersion: '2.example.com/v1', kind: 'Part' },
    ExampleComObject: { apiVersion: 'example.com/v1', kind: 'Object' },
    ExampleComTypedKind: { apiVersion: 'example.com/v1', kind: 'typed-kind' },
    Class: { apiVersion: 'example.com/v1', kind: 'class' },
  })
})

test.each([
  ['a missing file', undefined, /cannot read b.yaml: no such file/],
  [
    'a name that no server takes',
    crds.replace('kind: Widget', 'kind: Wídget'),
    /names.kind: expected a name/,
  ],
  ['broken YAML', 'a: [', /^b.yaml:1:/],
  [
    'a wrong type',
    crds.replace('type: integer,', 'type: int,'),
    /b.yaml:38:.*properties.size.type: expected one of/,
  ],
  [
    'an old CRD',
    crds.replace('k8s.io/v1', 'k8s.io/v1beta1'),
    /apiVersion: expected apiextensions.k8s.io\/v1,/,
  ],
  [
    'a second schema',
    crds.replace('[size]', '[]'),
    /^b.yaml:\d+.*example.com\/v1\/Widget has another schema at a.yaml/,
  ],
])('%s is refused, and nothing is printed', async (_, text, message) => {
  const folder = folderWith({ 'a.yaml': crds, ...(text && { 'b.yaml': text }) })
  expect(await printTypes(folder, 'a.yaml', 'b.yaml')).toEqual({
    status: 2,
    out: '',
    err: expect.stringMatching(message),
  })
})

test('a file without a CRD is a warning, unless no other has one', async () => {
  const folder = folderWith({ 'a.yaml': crds, 'b.yaml': 'kind: Pod' })
  const said = 'b.yaml has no CustomResourceDefinition that serves a version\n'
  expect(await printTypes(folder, 'a.yaml', 'b.yaml')).toMatchObject({ status: 0, err: `warning: ${said}` })
  expect(await printTypes(folder, 'b.yaml')).toEqual({ status: 2, out: '', err: said })
})
