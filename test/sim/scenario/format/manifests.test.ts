import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import * as E from 'fp-ts/lib/Either.js'
import { describe, expect, test } from 'vitest'
import { renderError } from '../../../../core/objects/errors/render.js'
import { parseManifests } from '../../../../core/documents/manifests.js'

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8')
const read = (text: string) => {
  const result = parseManifests({ file: 'm.yaml', text })
  return E.isLeft(result) ? renderError(result.left) : result.right
}
const named = (name: string, kind = 'ConfigMap') => ({ apiVersion: 'v1', kind, metadata: { name } })
const head = 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: a }\n'

describe('manifests', () => {
  // Recorded with kubectl 1.34: kubectl patch --local -f - --type merge -p '{}' -o json
  test('scalars, keys and merges mean what they mean to kubectl', () => {
    expect(read(fixture('scalars.yaml.txt'))).toEqual([JSON.parse(fixture('scalars.kubectl.json'))])
  })

  test('empty documents, comments, a BOM and CRLF change nothing', () => {
    const text = `\uFEFF---\n# Source: chart\n---\n${head}data:\n  a: |\n    x\n    y\n---\n`.replaceAll(
      '\n',
      '\r\n',
    )
    expect(read(text)).toEqual([{ ...named('a'), data: { a: 'x\ny\n' } }])
  })

  test('any JSON reads as itself, however it is indented', () => {
    fc.assert(
      fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.constantFrom('', '\t', '  '), (spec, indent) => {
        const text = JSON.stringify({ ...named('a'), spec }, null, indent)
        expect(read(text)).toEqual([JSON.parse(text)])
      }),
    )
  })

  test('JSON objects may follow one another, as jq prints them', () => {
    const objects = [{ ...named('a'), data: { brace: '}{"' } }, named('b')]
    expect(read(objects.map((object) => JSON.stringify(object, null, 2)).join('\n'))).toEqual(objects)
    expect(
      read(`${JSON.stringify(named('a'))}\n{"apiVersion": "v1",\n "kind": 1, "metadata": {"name": "b"}}`),
    ).toMatch(/^m.yaml:3:2: kind/)
  })

  test('lists are opened, and the items of a typed list take its kind', () => {
    const typed = { apiVersion: 'v1', kind: 'SecretList', items: [{ metadata: { name: 'b' } }] }
    const notAList = named('c', 'AllowList')
    const list = { apiVersion: 'v1', kind: 'List', items: [named('a'), typed, notAList] }
    expect(read(JSON.stringify(list))).toEqual([named('a'), named('b', 'Secret'), notAList])
  })

  test.each([
    [
      'a missing name',
      `${head}---\napiVersion: v1\nkind: Pod\nmetadata: {}`,
      /^m.yaml:7:1: metadata.name: is missing/,
    ],
    ['a tab', `${head}data:\n\ta: b`, /^m.yaml:5:1: not valid YAML/],
    ['a tab below a list item', 'a:\n  - b: c\n\t  d: e', /^m.yaml:3:1: .*not tabs/],
    ['a no-break space', `a:\u00a0b\n${head}`, /^m.yaml:1:3: .*no-break space/],
    ['a Markdown fence', `\`\`\`yaml\n${head}\`\`\``, /^m.yaml:1:1: .*Markdown fence/],
    ['an unrendered template', `${head}data: {{ .Values.data }}`, /^m.yaml:4:8: .*template/],
    ['an alias without an anchor', `${head}data: *x`, /^m.yaml:4:7: the alias has no anchor/],
    ['a cycle', `${head}data: &x { a: *x }`, /inside its own anchor/],
    ['infinity', `${head}size: .inf`, /^m.yaml:4:7: JSON has no number/],
    ['deep nesting', `${head}data: ${'['.repeat(100_000)}`, /^m.yaml:4:\d+: nested more than 200/],
    ['deep JSON', `{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`, /nested more than 200/],
  ])('%s is refused at its place', (_, text, message) => expect(read(text)).toMatch(message))

  test('aliases may neither explode nor nest past the limit', () => {
    const chain = (length: number, width: number) =>
      Array.from({ length }, (_, i) => `k${i + 1}: &k${i + 1} [${Array(width).fill(`*k${i}`).join()}]`).join(
        '\n',
      )
    expect(read(`${head}k0: &k0 x\n${chain(12, 10)}`)).toMatch(/aliases expand to more than 100 MB/)
    expect(read(`${head}k0: &k0 x\n${chain(300, 1)}`)).toMatch(/nested more than 200/)
    expect(read(`${head}k0: &k0 x\n${chain(1, 5000)}`)).toHaveLength(1)
  })
})
