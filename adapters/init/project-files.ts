import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { stringifyJson } from '../../core/objects/json/json-text.js'

/** What `init` reads of this package's own package.json. */
export interface Package {
  readonly version: string
  readonly engines: object
  readonly dependencies: Readonly<Record<string, string>>
  readonly devDependencies: Readonly<Record<string, string>>
}

/** The operator of the guide, as far as the guide starts with it. */
const EXAMPLE_FOLDER = 'docs/examples/operator'
const EXAMPLE_FILES = [
  ...['database', 'controller', 'controller.test', 'main', 'fuzz'].map((name) => `src/${name}.ts`),
  'scenarios/database.yaml',
  'fleet.yaml',
]
const TOOLS = ['@types/node', 'eslint', 'fast-check', 'typescript', 'typescript-eslint', 'vitest']

const SCRIPTS = {
  test: 'vitest run && fleetwright run scenarios --controller src/fuzz.ts',
  fuzz: 'fleetwright fuzz --controller src/fuzz.ts',
  lint: 'eslint .',
  typecheck: 'tsc',
  start: 'fleetwright start --config fleet.yaml --controller src/main.ts',
  manifests: 'fleetwright manifests --controller src/main.ts',
}

const TSCONFIG = `{
  "compilerOptions": {
    "target": "ES2023",
    "module": "NodeNext",
    "types": ["node"],
    "strict": true,
    "noUncheckedIndexedAccess": true,
    "verbatimModuleSyntax": true,
    "skipLibCheck": true,
    "noEmit": true
  },
  "include": ["src"]
}
`

const ESLINT_CONFIG = `import { defineConfig } from 'eslint/config'
import fleetwright from 'fleetwright/eslint'
import typescript from 'typescript-eslint'

export default defineConfig({
  files: ['src/**/*.ts'],
  extends: [typescript.configs.recommended, fleetwright.configs.recommended],
  // With types, the rule also knows the programs that one file imports from another.
  languageOptions: { parserOptions: { projectService: true } },
})
`

const DOCKERFILE = `FROM node:24-slim
WORKDIR /app
COPY package*.json ./
COPY vendor vendor
RUN npm ci --omit=dev --ignore-scripts
COPY src src
# A number, so that Kubernetes can verify runAsNonRoot.
USER 1000:1000
EXPOSE 8080
# No shell in between, so that SIGTERM reaches the process. The Deployment gives the arguments.
ENTRYPOINT ["node", "node_modules/.bin/fleetwright"]
CMD ["--help"]
`

const WORKFLOW = `name: CI
on: [push, pull_request]
permissions: { contents: read }
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - run: npm run typecheck
      - run: npm run lint
      - run: npm test
      - run: npm run fuzz -- --runs 2000
      - if: failure()
        uses: actions/upload-artifact@v4
        with: { name: findings, path: findings, if-no-files-found: ignore }
`

const readme = (name: string): string => `# ${name}

A Kubernetes operator, written with Fleetwright. \`node_modules/fleetwright/docs/guide.md\` explains each file.

\`\`\`sh
npm install
npm test            # the tests and scenarios; they need no cluster
npm run fuzz        # generated edits, crashes and faults
npm run lint
npm run typecheck
\`\`\`

To run it from here, set \`hub.context\` in \`fleet.yaml\` to a context of your kubeconfig. With that context:

\`\`\`sh
npm run --silent manifests -- --crds | kubectl apply --server-side -f -
npm start
\`\`\`

To run it in the cluster:

\`\`\`sh
docker build -t team/${name}:1 . && docker push team/${name}:1
npm run --silent manifests -- --image team/${name}:1 | kubectl apply --server-side -f -
\`\`\`

\`vendor/\` holds the Fleetwright that made this project. Commit it, and \`package-lock.json\`.
`

function packageJson(name: string, own: Package, tarball: string): string {
  const versions = { ...own.dependencies, ...own.devDependencies }
  const fields = {
    ...{ name, private: true, type: 'module', engines: own.engines, scripts: SCRIPTS },
    dependencies: { fleetwright: `file:${tarball}` },
    devDependencies: Object.fromEntries(TOOLS.map((tool) => [tool, versions[tool]])),
  }
  return `${stringifyJson(fields, 2)}\n`
}

/** The text of each file of a new project, by its path. `root` is this package's folder. */
export function projectFiles(
  name: string,
  root: string,
  own: Package,
  tarball: string,
): ReadonlyMap<string, string> {
  return new Map([
    ['package.json', packageJson(name, own, tarball)],
    ['README.md', readme(name)],
    ['tsconfig.json', TSCONFIG],
    ['eslint.config.js', ESLINT_CONFIG],
    ['Dockerfile', DOCKERFILE],
    ['.dockerignore', 'node_modules\n.git\n'],
    ['.gitignore', 'node_modules/\nfindings/\n'],
    ['.github/workflows/ci.yaml', WORKFLOW],
    ...EXAMPLE_FILES.map((path) => [path, readFileSync(join(root, EXAMPLE_FOLDER, path), 'utf8')] as const),
  ])
}
