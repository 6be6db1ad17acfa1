// ESLint rules about the whole import graph. Type-only and dynamic imports count, unless a rule says otherwise.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join, posix, relative, sep } from 'node:path'
import ts from 'typescript'

const SOURCE_FOLDERS = ['core', 'sim', 'adapters']
const portable = (path) => path.split(sep).join('/')

function specifierOf(node) {
  if (ts.isImportDeclaration(node))
    return { literal: node.moduleSpecifier, isType: node.importClause?.isTypeOnly }
  if (ts.isExportDeclaration(node)) return { literal: node.moduleSpecifier, isType: node.isTypeOnly }
  if (ts.isImportTypeNode(node)) return { literal: node.argument.literal, isType: true }
  const isDynamic = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword
  return isDynamic ? { literal: node.arguments[0], isDynamic } : {}
}

function importsIn(from, text) {
  const found = []
  const visit = (node) => {
    const { literal, ...manner } = specifierOf(node)
    if (literal?.text?.startsWith('.')) {
      const to = posix.join(posix.dirname(from), literal.text).replace(/\.js$/, '.ts')
      found.push({ from, to, offset: literal.end - 1, ...manner })
    }
    ts.forEachChild(node, visit)
  }
  visit(ts.createSourceFile(from, text, ts.ScriptTarget.Latest))
  return found
}

/** The two neighbours that an import joins. The files directly in a folder are one neighbour of its subfolders. */
function betweenFolders({ from, to }) {
  const sides = [from, to].map((file) => [...posix.dirname(file).split('/'), '*'])
  const depth = sides[0].findIndex((name, index) => name !== sides[1][index])
  if (depth < 0) return undefined
  const [source, target] = sides.map((names) => names.slice(0, depth + 1).join('/'))
  return { from: source, to: target }
}

function bySource(edges) {
  const sources = new Map()
  for (const edge of edges) sources.set(edge.from, (sources.get(edge.from) ?? new Set()).add(edge))
  return sources
}

/** The shortest way from `start` to a goal, both included. */
function wayTo(isGoal, start, edges, follows = () => true) {
  const ways = new Map([[start, [start]]])
  for (const [here, way] of ways) {
    if (isGoal(here)) return way
    for (const edge of edges.get(here) ?? [])
      if (!ways.has(edge.to) && follows(edge)) ways.set(edge.to, [...way, edge.to])
  }
  return undefined
}

const graphs = new Map()

/** Read once a process, so an editor must restart its linter to see changes in other files. */
function graphAt(root) {
  if (graphs.has(root)) return graphs.get(root)
  const imports = SOURCE_FOLDERS.filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true }).map((name) => `${folder}/${portable(name)}`),
    )
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) => importsIn(file, readFileSync(join(root, file), 'utf8')))
  const graph = {
    files: bySource(imports),
    folders: bySource(imports.flatMap((edge) => betweenFolders(edge) ?? [])),
  }
  graphs.set(root, graph)
  return graph
}

const rootAbove = (path) =>
  existsSync(join(path, 'package.json')) || path === dirname(path) ? path : rootAbove(dirname(path))

const parsed = new WeakMap()

/** A rule from a function that says what is wrong with one import. */
const rule = (objectionTo) => ({
  meta: { type: 'problem', schema: false },
  create: ({ filename, sourceCode, options, report }) => ({
    Program() {
      const root = rootAbove(dirname(filename))
      if (!parsed.has(sourceCode))
        parsed.set(sourceCode, importsIn(portable(relative(root, filename)), sourceCode.text))
      for (const edge of parsed.get(sourceCode)) {
        const message = objectionTo(edge, graphAt(root), ...options)
        if (message) report({ loc: sourceCode.getLocFromIndex(edge.offset), message })
      }
    },
  }),
})

function circleThrough(edge, edges) {
  const back = edge && wayTo((here) => here === edge.from, edge.to, edges)
  return back && `A circle: ${[edge.from, ...back].join(' > ')}`
}

function againstOrder({ from, to }, _graph, lines) {
  const [source, target] = [from, to].map((file) => /^core\/([^/]+)\//.exec(file)?.[1])
  const lineOf = (folder) => lines.findIndex((line) => line.includes(folder))
  const unlisted = [source, target].find((folder) => folder && lineOf(folder) < 0)
  if (unlisted) return `core/${unlisted}/ has no line in eslint.config.js.`
  return source && lineOf(target) > lineOf(source) && `core/${source}/ may not import core/${target}/.`
}

/** Types load nothing. An entry point that is imported dynamically is loaded for a user's module that asks for it. */
function forbiddenLoad(edge, { files }, bans) {
  for (const { folder, atOnce } of bans.filter(({ from }) => from === edge.from)) {
    const loads = ({ to, isType, isDynamic }) =>
      !isType && !(isDynamic && (atOnce || to.endsWith('/index.ts')))
    const way = loads(edge) && wayTo((file) => file.startsWith(folder), edge.to, files, loads)
    if (way) return `This loads ${folder}: ${way.join(' > ')}`
  }
  return undefined
}

export const importGraph = {
  rules: {
    'core-order': rule(againstOrder),
    'no-file-circle': rule((edge, { files }) => circleThrough(edge, files)),
    'no-folder-circle': rule((edge, { folders }) => circleThrough(betweenFolders(edge), folders)),
    'never-loads': rule(forbiddenLoad),
  },
}
