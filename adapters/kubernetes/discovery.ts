import { setTimeout as sleep } from 'node:timers/promises'
import * as E from 'fp-ts/lib/Either.js'
import { decode, flag, listOf, struct, text } from '../../core/objects/codecs.js'
import { valueAt } from '../../core/objects/json/fields.js'
import { groupOf, type Kind } from '../../core/objects/object.js'
import {
  type ApiResponse,
  failureResponse,
  type ServedKind,
  type ServedKinds,
  succeeded,
  unknownKind,
} from '../../core/programs/wire.js'
import { groupVersionPath, isSegment } from './paths.js'

const FRESH_MS = 60_000
/** The list of groups runs a moment ahead of a new CRD, and behind a deleted one. */
const SETTLING_PAUSES_MS = [50, 200, 750]

const resourceList = struct(
  { resources: listOf(struct({ name: text, kind: text, namespaced: flag }, {}, 'keep')) },
  {},
  'keep',
)
const version = struct({ groupVersion: text }, {}, 'keep')
const groupList = struct(
  { groups: listOf(struct({ versions: listOf(version) }, { preferredVersion: version }, 'keep')) },
  {},
  'keep',
)
const UNREADABLE = failureResponse(502, 'BadAnswer', 'the answer is not a discovery document')

type Kinds = E.Either<ApiResponse, readonly ServedKind[]>

function kindsIn(apiVersion: string, response: ApiResponse): Kinds {
  if (!succeeded(response)) return E.left(response)
  const decoded = decode(resourceList, response.body)
  if (E.isLeft(decoded)) return E.left(UNREADABLE)
  const { resources } = decoded.right
  return E.right(
    resources
      .filter(({ name }) => !name.includes('/'))
      .map(({ name: plural, kind, namespaced, ...rest }) => ({
        apiVersion,
        kind,
        plural,
        namespaced,
        verbs: 'verbs' in rest && listOf(text).is(rest.verbs) ? rest.verbs : [],
        subresources: resources.flatMap(({ name }) =>
          name.startsWith(`${plural}/`) ? [name.slice(plural.length + 1)] : [],
        ),
      })),
  )
}

/** What one server serves. A kind that it does not know is asked for again, so new CRDs are noticed. */
export class Discovery {
  private readonly known = new Map<string, { readonly kinds: readonly ServedKind[]; readonly atMs: number }>()
  private readonly asking = new Map<string, Promise<Kinds>>()

  constructor(
    private readonly read: (path: string) => Promise<ApiResponse>,
    /** For reads that serve no request, and so have nobody to try them again. */
    private readonly throttled: (sendOnce: () => Promise<ApiResponse>) => Promise<ApiResponse>,
  ) {}

  async find(
    { apiVersion, kind }: Kind,
    freshMs: number = FRESH_MS,
  ): Promise<E.Either<ApiResponse, ServedKind>> {
    const known = this.known.get(apiVersion)
    const cached =
      known && performance.now() - known.atMs < freshMs && known.kinds.find((each) => each.kind === kind)
    if (cached) return E.right(cached)
    const kinds = await this.ask(apiVersion)
    if (E.isLeft(kinds)) return kinds
    const served = kinds.right.find((each) => each.kind === kind)
    return served ? E.right(served) : E.left(unknownKind({ apiVersion, kind }))
  }

  /** The kind in whichever version of its group serves it. */
  async findAnyVersion(wanted: Kind): Promise<E.Either<ApiResponse, ServedKind>> {
    const response = await this.read('/apis')
    if (!succeeded(response) && response.status !== 404) return E.left(response)
    const list = decode(groupList, response.body)
    if (E.isLeft(list)) return E.left(UNREADABLE)
    const versions = list.right.groups.flatMap((group) =>
      group.versions.map(({ groupVersion }) => groupVersion),
    )
    for (const apiVersion of ['v1', ...versions]) {
      if (groupOf(apiVersion) !== groupOf(wanted.apiVersion)) continue
      const served = await this.find({ apiVersion, kind: wanted.kind }, 0)
      if (E.isRight(served) || valueAt(served.left.body, 'reason') !== 'UnknownKind') return served
    }
    return E.left(unknownKind(wanted))
  }

  forget(apiVersion: string): void {
    this.known.delete(apiVersion)
  }

  /** Each kind in its preferred version. A group that does not answer is left out. */
  async everyKind(): Promise<readonly ServedKind[]> {
    const groups = decode(groupList, (await this.throttled(() => this.read('/apis'))).body)
    const versions = E.isLeft(groups)
      ? []
      : groups.right.groups.flatMap((each) => each.preferredVersion?.groupVersion ?? [])
    const asResponse = E.match<ApiResponse, unknown, ApiResponse>(
      (failure) => failure,
      (body) => ({ status: 200, body }),
    )
    const lists = await Promise.all(
      ['v1', ...versions].map((each) => this.throttled(() => this.ask(each).then(asResponse))),
    )
    return lists.filter(succeeded).flatMap(({ body }) => body as readonly ServedKind[])
  }

  /** The answer to a `discover` of every kind. A group of which one version fails is left out whole, and named. */
  async survey(): Promise<ApiResponse> {
    const response = await this.read('/apis')
    if (!succeeded(response) && response.status !== 404) return response
    const list = decode(groupList, response.body)
    if (E.isLeft(list)) return UNREADABLE
    const core = await this.ask('v1')
    if (E.isLeft(core)) return core.left
    const groups = await Promise.all(
      list.right.groups.map(async ({ versions, preferredVersion }) => {
        const names = new Set(
          [...(preferredVersion ? [preferredVersion] : []), ...versions].map((x) => x.groupVersion),
        )
        const kinds = E.sequenceArray(await Promise.all([...names].map((name) => this.ask(name))))
        return { name: groupOf([...names][0] ?? ''), kinds }
      }),
    )
    const body: ServedKinds = {
      kinds: [...core.right, ...groups.flatMap(({ kinds }) => (E.isRight(kinds) ? kinds.right.flat() : []))],
      unanswered: groups.filter(({ kinds }) => E.isLeft(kinds)).map(({ name }) => name),
    }
    return { status: 200, body }
  }

  private ask(apiVersion: string): Promise<Kinds> {
    const segments = apiVersion.split('/')
    if (segments.length > 2 || !segments.every(isSegment)) return Promise.resolve(E.right([]))
    const asking =
      this.asking.get(apiVersion) ?? this.fetch(apiVersion).finally(() => this.asking.delete(apiVersion))
    this.asking.set(apiVersion, asking)
    return asking
  }

  /** A proxy's 404 looks like the server's, so a group is absent only if the server's own list lacks it. */
  private async afterNotFound(apiVersion: string, tries: number): Promise<Kinds> {
    this.forget(apiVersion)
    const response = await this.read('/apis')
    if (!succeeded(response) && response.status !== 404) return E.left(response)
    const list = decode(groupList, response.body)
    if (E.isLeft(list) || apiVersion === 'v1') return E.left(UNREADABLE)
    const listed = list.right.groups.some(({ versions }) =>
      versions.some((each) => each.groupVersion === apiVersion),
    )
    if (!listed) return E.right([])
    const pauseMs = SETTLING_PAUSES_MS[tries]
    if (pauseMs === undefined)
      return E.left(failureResponse(502, 'BadAnswer', `the server lists ${apiVersion} but does not serve it`))
    await sleep(pauseMs)
    return this.fetch(apiVersion, tries + 1)
  }

  private async fetch(apiVersion: string, tries = 0): Promise<Kinds> {
    const response = await this.read(groupVersionPath(apiVersion))
    if (response.status === 404) return this.afterNotFound(apiVersion, tries)
    const kinds = kindsIn(apiVersion, response)
    if (E.isRight(kinds)) this.known.set(apiVersion, { kinds: kinds.right, atMs: performance.now() })
    return kinds
  }
}
