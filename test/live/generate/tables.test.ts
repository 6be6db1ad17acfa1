import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { definitionRows } from './definitions.js'
import { readGoStructs } from './go-structs.js'
import { generateTables, tableFolder } from './tables.js'

test('the checked-in tables are what a real server gives', async () => {
  const tables = await generateTables()
  expect(tables.size).toBe(7)
  for (const [name, text] of tables) expect(readFileSync(new URL(name, tableFolder), 'utf8')).toBe(text)
})

test('a struct that the executable describes differently stops the generator', () => {
  const schemas = new Map([['a.B', { type: 'object', properties: { size: { type: 'string' } } }]])
  expect(() => definitionRows(schemas, () => undefined)).toThrow('a.B has the fields [size] in OpenAPI')
})

test('a file that is no Linux executable is refused by name', () => {
  expect(() => readGoStructs('package.json')).toThrow('package.json is not a 64-bit little-endian ELF file')
})
