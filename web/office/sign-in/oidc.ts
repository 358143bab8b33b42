import { OidcClient, type StateStore, type User, UserManager, type UserManagerSettings } from "oidc-client-ts";
import type { PageConfig } from "../../page/config.ts";
import { borrowCredential, credential, dropCredential, hasEverSignedOut, setCredential } from "./credential.ts";
import type { Identity } from "./identity.ts";

type Issuer = NonNullable<PageConfig["oidc"]>;

const RENEW_WITHIN_SECONDS = 30;
const TIMEOUT_SECONDS = 10;

/** The library keeps one entry here: the person and their tokens. */
const userStore: StateStore = {
  get: async () => credential(),
  set: async (_key, value) => setCredential(value),
  remove: async () => null,
  getAllKeys: async () => [],
};

function settingsFor({ issuer, clientId, scope, cognitoDomain }: Issuer): UserManagerSettings {
  return {
    authority: issuer,
    client_id: clientId,
    scope,
    redirect_uri: `${location.origin}/office/`,
    requestTimeoutInSeconds: TIMEOUT_SECONDS,
    // Without a refresh token it would use a frame, which the page's policy forbids.
    automaticSilentRenew: false,
    userStore,
    ...(cognitoDomain && {
      metadataSeed: {
        end_session_endpoint: `${cognitoDomain}/logout`,
        revocation_endpoint: `${cognitoDomain}/oauth2/revoke`,
      },
    }),
  };
}

async function finishSignIn(manager: UserManager): Promise<void> {
  const answer = location.href;
  history.replaceState(null, "", location.pathname);
  const { state } = await manager.signinRedirectCallback(answer);
  if (typeof state === "string") history.replaceState(null, "", location.pathname + state);
}

/** Revokes the tokens, and gives the address that ends the issuer's session. */
async function endSession(issuer: Issuer, user: User | null): Promise<string> {
  const settings = settingsFor(issuer);
  const client = new OidcClient(settings);
  // Cognito revokes only a refresh token, and has a name of its own for the way back.
  const cognito = issuer.cognitoDomain !== undefined || new URL(issuer.issuer).hostname.startsWith("cognito-idp.");
  const kinds = cognito ? (["refresh_token"] as const) : (["refresh_token", "access_token"] as const);
  // An issuer that cannot revoke must not keep its session as well.
  await Promise.allSettled(kinds.map((kind) => user?.[kind] && client.revokeToken(user[kind], kind)));
  const back = settings.redirect_uri;
  if (!(await client.metadataService.getEndSessionEndpoint())) return back;
  const terms = cognito
    ? { extraQueryParams: { logout_uri: back } }
    : { post_logout_redirect_uri: back, id_token_hint: user?.id_token };
  return (await client.createSignoutRequest({ client_id: issuer.clientId, ...terms })).url;
}

/** Authorization code with PKCE. */
export async function identifyWith(issuer: Issuer): Promise<Identity> {
  const manager = new UserManager(settingsFor(issuer));
  await (new URLSearchParams(location.search).has("state") ? finishSignIn(manager) : borrowCredential());
  const first = await manager.getUser();

  async function freshToken(): Promise<string> {
    const user = await manager.getUser();
    const lapsing = user?.refresh_token && (user.expires_in ?? Number.POSITIVE_INFINITY) < RENEW_WITHIN_SECONDS;
    // If renewing fails, the API refuses the old token, and the page asks for a new sign-in.
    return (lapsing ? await manager.signinSilent().catch(() => user) : user)?.access_token ?? "";
  }
  // One at a time in all tabs, so that nothing is renewed twice, or after the sign-out.
  const inTurn = async (task: () => Promise<string>): Promise<string> =>
    navigator.locks.request("croupier.token", task);

  return {
    signedIn: first !== null,
    name: first && (first.profile.email ?? first.profile.name ?? null),
    token: () => inTurn(freshToken),
    // Not every issuer can end its session, which would let the next person at this desk straight back in.
    signIn: () =>
      manager.signinRedirect({
        state: location.search + location.hash,
        ...(hasEverSignedOut() && { prompt: "login" }),
      }),
    async signOut() {
      const address = await inTurn(async () => {
        const user = await manager.getUser();
        dropCredential();
        return endSession(issuer, user);
      });
      location.replace(address);
    },
  };
}
