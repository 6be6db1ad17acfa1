import js from '@eslint/js'
import { builtinModules } from 'node:module'
import { defineConfig } from 'eslint/config'
import typescript from 'typescript-eslint'

const ban = (regex, message) => ({ regex, message })
const brokenInNode = ban('^fp-ts(/(?!lib/.+\\.js$).*)?$', "Only 'fp-ts/lib/Module.js' loads in Node.")
const nodeModules = (except = '') =>
  ban(`^(?!${except}$)(node:.*|${builtinModules.join('|')})$`, 'I/O belongs in adapters/.')
const adapters = ban('(^|/)adapters(/|$)|^@kubernetes/|^fleetwright', 'Only adapters/ may import this.')
const simulator = ban('(^|/)sim(/|$)|^yaml$|^fast-check$', 'core/ does not depend on the simulator.')
const imports = (...patterns) => ({
  'no-restricted-imports': ['error', { patterns: [brokenInNode, ...patterns] }],
})

const impure = 'core/ and sim/ take time, randomness and I/O from their driver.'
const impureGlobals = [
  ...['setTimeout', 'setInterval', 'setImmediate', 'queueMicrotask', 'performance'],
  ...['process', 'console', 'fetch', 'crypto', 'require', 'Buffer', 'global', 'globalThis'],
]
const impureSyntax = [
  "NewExpression[callee.name='Date'][arguments.length=0]",
  "CallExpression[callee.name='Date']",
  'ImportExpression',
  ':function[async=true]',
]

export default defineConfig(
  { ignores: ['dist/', '**/*.generated.ts'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    rules: {
      ...imports(),
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      // A program that happens to need no request is still a generator.
      'require-yield': 'off',
      '@typescript-eslint/no-invalid-void-type': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['core/**', 'sim/**', 'adapters/**'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  {
    files: ['core/**', 'sim/**'],
    rules: {
      'no-restricted-globals': ['error', ...impureGlobals.map((name) => ({ name, message: impure }))],
      'no-restricted-syntax': ['error', ...impureSyntax.map((selector) => ({ selector, message: impure }))],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: impure },
        { object: 'Math', property: 'random', message: impure },
        { property: 'localeCompare', message: "The order would depend on the machine's locale." },
      ],
    },
  },
  { files: ['core/**'], rules: imports(nodeModules(), adapters, simulator) },
  { files: ['core/objects/text/sha256.ts'], rules: imports(nodeModules('node:crypto'), adapters, simulator) },
  { files: ['sim/**'], rules: imports(nodeModules(), adapters) },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
)
