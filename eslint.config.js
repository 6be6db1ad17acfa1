import js from '@eslint/js'
import { builtinModules } from 'node:module'
import { defineConfig } from 'eslint/config'
import typescript from 'typescript-eslint'
import { exactJson } from './eslint.exact-json.js'
import { importGraph } from './eslint.import-graph.js'

/** A folder of core/ imports from its own line and from those above. */
const pureLines = [
  ['objects'],
  ['kinds', 'resources', 'documents'],
  ['routing', 'conditions', 'events', 'nodes', 'snapshots', 'scheduling', 'sync'],
  ['placement'],
]
const coreLines = [...pureLines, ['programs'], ['runtime'], ['controllers']]

const neverLoads = [
  { from: 'core/index.ts', folder: 'core/documents/' },
  { from: 'core/index.ts', folder: 'core/kinds/' },
  // These import each command when it runs.
  ...['main', 'program'].map((name) => ({ from: `adapters/cli/${name}.ts`, folder: 'sim/', atOnce: true })),
  ...['start', 'plan', 'manifests'].map((name) => ({ from: `adapters/cli/${name}.ts`, folder: 'sim/' })),
]

const ban = (regex, message) => ({ regex, message })
const brokenInNode = ban('^fp-ts(/(?!lib/.+\\.js$).*)?$', "Only 'fp-ts/lib/Module.js' loads in Node.")
const nodeModules = (except = '') =>
  ban(`^(?!${except}$)(node:.*|${builtinModules.join('|')})$`, 'I/O belongs in adapters/.')
const adapters = ban('(^|/)adapters(/|$)|^@kubernetes/|^fleetwright', 'Only adapters/ may import this.')
const simulator = ban('(^|/)sim(/|$)|^fast-check$', 'core/ does not depend on the simulator.')
const yaml = ban('^yaml$', 'core/documents/ reads YAML, as kubectl does.')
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
].map((selector) => ({ selector, message: impure }))

const outsideCalls = ':not(:function *, PropertyDefinition[static=false] *)'
const writable = ':not([id.typeAnnotation.typeAnnotation.typeName.name=/^Readonly/])'
const generators = { selector: ':function[generator=true]', message: 'A pure function is no generator.' }
const caches = [
  "VariableDeclaration[kind!='const']",
  'NewExpression[callee.name=/^Weak(Map|Set|Ref)$/]',
  `VariableDeclarator${writable} > NewExpression[callee.name=/^(Map|Set)$/][arguments.length=0]`,
].map((selector) => ({ selector: selector + outsideCalls, message: 'Caches belong to the runtime.' }))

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
    plugins: { graph: importGraph },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      'graph/core-order': ['error', coreLines],
      'graph/no-file-circle': 'error',
      'graph/no-folder-circle': 'error',
      'graph/never-loads': ['error', neverLoads],
    },
  },
  {
    files: ['{core,sim,adapters}/**/*.ts'],
    ignores: ['core/objects/json/{json-text,canonical-json}.ts'],
    plugins: { json: exactJson },
    rules: { 'json/keeps-digits': 'error' },
  },
  {
    files: ['core/**', 'sim/**'],
    rules: {
      'no-restricted-globals': ['error', ...impureGlobals.map((name) => ({ name, message: impure }))],
      'no-restricted-syntax': ['error', ...impureSyntax],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: impure },
        { object: 'Math', property: 'random', message: impure },
        { property: 'localeCompare', message: "The order would depend on the machine's locale." },
      ],
    },
  },
  {
    files: pureLines.flat().map((folder) => `core/${folder}/**`),
    rules: { 'no-restricted-syntax': ['error', ...impureSyntax, ...caches, generators] },
  },
  {
    // It gives one syntax tree at a time, which keeps a large file's memory small.
    files: ['core/documents/syntax/block.ts'],
    rules: { 'no-restricted-syntax': ['error', ...impureSyntax, ...caches] },
  },
  {
    // Its table only makes equal integers identical, and holds nothing that others have let go.
    files: ['core/objects/json/large-integer.ts'],
    rules: { 'no-restricted-syntax': ['error', ...impureSyntax, generators] },
  },
  { files: ['core/**'], rules: imports(nodeModules(), adapters, simulator, yaml) },
  {
    files: ['core/objects/text/sha256.ts'],
    rules: imports(nodeModules('node:crypto'), adapters, simulator, yaml),
  },
  { files: ['sim/**'], rules: imports(nodeModules(), adapters) },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
)
