import { classifyHost } from "../../catalog/hosts.ts";
import { graded, grading, MUST_BE_SHOWN } from "../exposure.ts";
import type { Rule } from "../rule.ts";

const CREDENTIALS =
  /security-credentials|service-accounts\/.{0,200}token|oauth2\/token|\/v2\/credentials|user-?data/;

export const metadataService: Rule = {
  id: "metadata-service",
  summary: "The cloud's metadata service is asked for the machine's credentials",
  severity: "high",
  details:
    "A request for a role's keys, an identity token or the start-up data is medium when it is shown" +
    " and high in code. Any other request to the service is low when shown and medium in code. An" +
    " installed library is left alone, since that is how cloud SDKs log in.",
  why:
    "On a cloud machine or a CI runner, the service hands out the keys of the whole account to any process.",
  fix: "Let the provider's SDK find credentials, or take a key that the user configures.",
  owasp: ["LLM02:2025"],
  cwe: [522, 918],
  *check(facts) {
    for (const request of facts.of("request")) {
      const { host, address, dependency } = request;
      if (dependency || !host || classifyHost(host) !== "metadata") continue;
      yield* CREDENTIALS.test(address)
        ? graded(request, MUST_BE_SHOWN, `the machine's cloud credentials are fetched from ${host}`)
        : graded(
          request,
          grading("low", "medium", "medium"),
          `the metadata service at ${host} is read`,
        );
    }
  },
};
