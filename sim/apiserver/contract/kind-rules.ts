import type { Kind, KubeObject, ObjectMeta } from '../../../core/objects/object.js'
import type { ServedKind } from '../../../core/programs/wire.js'
import type { AdmissionPlugin } from './admission-plugins.js'
import type { Random } from './api-server.js'
import type { FieldError } from './field-error.js'
import type { AccessOptions, Identity } from './identity.js'
import type { WebhookConversion } from './webhooks.js'
import type { ObjectSchema } from '../schema/schema.js'
import type { DecodedObject } from '../schema/decode.js'

/**
 * An object on its way into the store. The draft and its `metadata` may be assigned to. Anything
 * deeper may be frozen and shared with a stored object, so replace it instead of changing it.
 * (`defaults` is the exception: its draft is fresh throughout.)
 */
export interface Draft {
  apiVersion: string
  kind: string
  metadata: { -readonly [Key in keyof ObjectMeta]: ObjectMeta[Key] }
  [field: string]: unknown
}

/** What a hook may know of its server. Rules are shared by all servers and keep no state themselves. */
export interface RuleContext {
  /** Milliseconds since 1970. */
  readonly now: () => number
  readonly random: Random
  readonly serviceCIDR: string
  readonly access: AccessOptions
  runs(plugin: AdmissionPlugin): boolean
  /** Whether there is anyone to call webhooks. */
  callsWebhooks(): boolean
  /** Reads a stored object. Pass an empty namespace for a cluster-scoped kind. */
  find(kind: Kind, namespace: string, name: string): KubeObject | undefined
  /** Every stored object of a kind, in one namespace or in all. */
  findAll(kind: Kind, namespace?: string): readonly KubeObject[]
  /** This server's own instance of some state, made on first use. `create` is also its key. */
  state<State>(create: (context: RuleContext) => State): State
}

/** One create or update, as hooks see it. */
export interface Write {
  /** The stored object, in the request's version. Absent for a create. */
  readonly old?: KubeObject
  /** Absent for the main resource, and for `scale`, which updates the main resource. */
  readonly subresource?: string
  readonly dryRun?: boolean
  /** A create without a name. */
  readonly isNameGenerated?: boolean
  /** The object before decoding, for a rule that tells an empty value from an absent one. */
  readonly sent?: Readonly<Record<string, unknown>>
  readonly identity: Identity
  /** The name in the request's path, which a plain create lacks. */
  readonly addressedName?: string
  readonly context: RuleContext
}

/** All that `validate` may know. Servers without webhooks share its verdict on a new object, so it sees no more of them. */
export interface JudgedWrite extends Pick<Write, 'old' | 'subresource' | 'sent'> {
  readonly context: Pick<RuleContext, 'callsWebhooks'>
}

export interface Verdict {
  readonly errors: readonly FieldError[]
  readonly warnings: readonly string[]
}

/** What is wrong with a name, as messages. `isPrefix` is set for `generateName`. */
export type NameRule = (name: string, isPrefix: boolean) => readonly string[]

/** Where the `scale` subresource finds its numbers. */
export interface ScaleRules {
  readonly specReplicasPath: readonly string[]
  readonly statusReplicasPath: readonly string[]
  /** The label selector of the object's pods, as text. */
  selector(object: KubeObject): string | undefined
}

/** Makes a kind a view over objects that are stored in another shape. Neither function changes its input. */
export interface View {
  toStored(object: KubeObject): KubeObject
  fromStored(stored: KubeObject): KubeObject
  /** Announces objects that are about to be read, for a view that is cheaper on many at once. */
  prepare?(stored: readonly KubeObject[]): void
  /** Where versions differ in more than their name: an object of any version, in another. */
  toVersion?(object: KubeObject, apiVersion: string): KubeObject
}

/**
 * How one kind differs from the generic behaviour. Every hook is optional.
 *
 * A write runs: decode, `defaults`, field ownership, `admit`, mutating webhooks, `resetFields`, `prepare`, generation,
 * `allocate`, metadata validation and `validate`, `warnings`, validating webhooks, the store, `stored`. Hooks see objects in
 * the request's version, and may throw a `Refusal` (refusal.ts) for an answer other than 422.
 */
export interface KindRules {
  /** A DNS subdomain by default. */
  readonly nameRule?: NameRule
  /** Why a body of the right types still cannot be read, if it cannot. */
  unreadable?(draft: Draft): string | undefined
  /** Fills in defaults, in place, on every decoded body and every patched object. `sent` is undecoded. */
  defaults?(draft: Draft, isApply?: boolean, sent?: unknown): void
  /** Whether ownership cannot be worked out for this object, so that a write erases it. */
  isUntrackable?(object: KubeObject): boolean
  /** What admission plugins add or refuse. No field manager owns these changes. */
  admit?(draft: Draft, write: Write): void
  /**
   * The paths that a write through this subresource ('' for none) cannot change: they keep their stored
   * value and nobody gains ownership of them. By default, for a kind with a `status` subresource, the
   * main resource leaves out `status`, and `status` leaves out `spec`.
   */
  resetFields?(subresource: string): readonly (readonly string[])[]
  /** A create keeps the `status` that was sent, as for a Node. Otherwise `resetFields('')` are emptied. */
  readonly createKeepsStatus?: boolean
  /** Sets what the server decides, such as an initial status. No field manager owns these changes. */
  prepare?(draft: Draft, write: Write): void
  /**
   * Whether an update of the main resource raises `metadata.generation`. A kind with this hook starts at
   * generation 1, and one without it has no generation.
   */
  raisesGeneration?(next: KubeObject, old: KubeObject): boolean
  /**
   * Picks free values, such as cluster IPs, and reports taken ones. It must not reserve them, because the
   * write may still fail or be a dry run: `stored` does that.
   */
  allocate?(draft: Draft, write: Write): readonly FieldError[]
  /** Everything but generic metadata. With `write.old`, immutable fields too. */
  readonly validate?: (object: KubeObject, write: JudgedWrite) => readonly FieldError[]
  /** Checks that depend on the faults found so far, those of metadata included. */
  validateLast?(object: KubeObject, write: Write, faults: readonly FieldError[]): Verdict
  /** What validating admission plugins refuse, once the object is known to be valid. */
  approve?(object: KubeObject, write: Write): void
  /** Hides stored fields from the answers and watches of the main resource. Writes still see them. */
  shown?(object: KubeObject): KubeObject
  warnings?(object: KubeObject, write: Write): readonly string[]
  /** Follows every stored change, in the stored shape, to reserve and release what was allocated. */
  stored?(before: KubeObject | undefined, after: KubeObject | undefined, context: RuleContext): void

  /** Nothing tidies an applied object before it is stored, as for a custom resource's storage version. */
  readonly storesAsApplied?: boolean
  /** A create stores no status and reads supply its defaults, so the first update is always a change. */
  readonly defaultsStatusOnRead?: boolean
  /** `validate` reads the uid, so one server's verdict on a new object says nothing about another's. */
  readonly validatesUid?: boolean
  /** A create reports faults of metadata only if `validate` finds none. */
  readonly checksMetadataLast?: boolean
  /** An update of a missing object creates it, even through `status`. False by default. */
  readonly createOnUpdate?: boolean
  /** An update may leave out `resourceVersion`. True by default. */
  readonly unconditionalUpdate?: boolean
  /** Finalizers need no domain. False by default; custom resources only get a warning. */
  readonly anyFinalizerName?: boolean
  /** What field selectors can name besides `metadata.name` and `metadata.namespace`. */
  readonly selectableFields?: ReadonlyMap<string, (object: KubeObject) => string>
  /** For a kind with a `scale` subresource; `spec.replicas`, `status.replicas` and `spec.selector` by default. */
  readonly scale?: ScaleRules

  /** Refuses to delete an object that the cluster needs. */
  checkDeletion?(object: KubeObject): void
  /** Makes deletion graceful: the seconds that the object gets, given those that were asked for. */
  gracePeriodSeconds?(object: KubeObject, requestedSeconds: number | undefined): number
  /** Takes over the first delete, which then only stores the draft, marked as deleted. It may refuse. */
  beginDeletion?(draft: Draft, context: RuleContext): void
  /** Whether something besides `metadata.finalizers` keeps a deleted object. */
  holdsDeletion?(object: KubeObject): boolean
  /** What happens to dependents when a delete names no policy; `Unsupported` ignores any policy. */
  readonly defaultPropagation?: 'Background' | 'Orphan' | 'Unsupported'
  /** A completed delete answers with the object instead of a Status. */
  readonly deleteReturnsObject?: boolean

  /** The store of another resource that this kind is a view of, such as `events`. */
  readonly storage?: string
  readonly view?: View
  /** The API that a 422 names, where it is not the request's. */
  readonly validatedAs?: Kind
}

/** One served version of a kind, built in or custom. */
export interface KindDefinition {
  readonly served: ServedKind
  readonly singular: string
  readonly shortNames: readonly string[]
  readonly categories: readonly string[]
  /** `<kind>List` by default. */
  readonly listKind?: string
  /** A custom resource: it has no strategic merge patch, and its list items keep `kind` and `apiVersion`. */
  readonly custom: boolean
  /**
   * `<plural>.<group>`, or the plural alone in the core group. Kinds with one storage share their objects;
   * without `rules.view`, only `apiVersion` differs between them.
   */
  readonly storage: string
  /** For field ownership and strategic merge patch. */
  schema(): ObjectSchema
  /** Reads a whole object, `metadata` included. It never changes its input. */
  decode(body: unknown): DecodedObject
  readonly rules: KindRules
  readonly conversion?: WebhookConversion
}
