import { ESLint } from 'eslint'
import { expect, it } from 'vitest'

const eslint = new ESLint()
const brokenRules = async (filePath, code) =>
  (await eslint.lintText(code, { filePath }))[0].messages.map(({ ruleId }) => ruleId)

it.each([
  ['core/a.ts', "import '../sim/index.js'", 'no-restricted-imports'],
  ['core/a.ts', "import '../adapters/index.js'", 'no-restricted-imports'],
  ['core/a.ts', "import 'node:crypto'", 'no-restricted-imports'],
  ['core/objects/text/sha256.ts', "import 'node:fs'", 'no-restricted-imports'],
  ['sim/a.ts', "import '../adapters/index.js'", 'no-restricted-imports'],
  ['sim/a.ts', "import 'fs'", 'no-restricted-imports'],
  ['adapters/a.ts', "import 'fp-ts/Either'", 'no-restricted-imports'],
  ['sim/a.ts', 'Date.now()', 'no-restricted-properties'],
  ['core/a.ts', 'Math.random()', 'no-restricted-properties'],
  ['core/a.ts', 'new Date()', 'no-restricted-syntax'],
  ['sim/a.ts', 'setTimeout(String)', 'no-restricted-globals'],
])('the linter refuses in %s: %s', async (file, code, rule) => {
  expect(await brokenRules(file, code)).toEqual([rule])
})

it('the linter lets the simulator import the core, and adapters do I/O', async () => {
  expect(await brokenRules('sim/a.ts', "import '../core/index.js'")).toEqual([])
  expect(await brokenRules('adapters/a.ts', "import 'node:fs'\nDate.now()")).toEqual([])
})
