#!/usr/bin/env bash
# The last step of action.yml: finds the base, writes the job summary, and annotates the new findings.
set -euo pipefail

fail() {
	echo "::error title=skillsp::$1"
	exit 2
}

# Prints the commit that the event starts from, or nothing.
event_base() {
	if [[ -z ${GITHUB_BASE_REF-} ]]; then
		# The first push of a branch has only zeros as its earlier commit.
		[[ $EVENT_BASE =~ ^0*$ ]] || echo "$EVENT_BASE"
	elif [[ $GITHUB_EVENT_NAME == pull_request && $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
		# This is the pull request merged into its base. HEAD^ has no meaning in a clone of depth 1.
		git cat-file commit HEAD | sed -n '2s/^parent //p'
	else
		git merge-base "origin/$GITHUB_BASE_REF" HEAD
	fi
}

# Prints the commit of a revision. actions/checkout brings only one commit by default, so it may have to be fetched.
commit_of() {
	git rev-parse --quiet --verify --end-of-options "$1^{commit}" && return
	local fetch=(git fetch --quiet --no-tags --no-recurse-submodules)
	[[ $(git rev-parse --is-shallow-repository) == false ]] || fetch+=(--depth=1)
	"${fetch[@]}" --end-of-options origin "${1#origin/}" && git rev-parse --verify 'FETCH_HEAD^{commit}'
}

options=(--no-home)
[[ -z $RUNTIME ]] || options+=("--runtime=${RUNTIME// /}")
check=(check "${options[@]}" --format github "--strict=${STRICT:-false}")

advice='Run actions/checkout first, with "fetch-depth: 0"; or set the input "base" to "none".'
base=$GIVEN_BASE
[[ -n $base ]] || base=$(event_base) || fail "The base of the pull request is not in the clone. $advice"
if [[ -z $base || $base == none ]]; then
	echo 'There is no base, so all findings are reported.'
elif commit=$(commit_of "$base"); then
	"$PROGRAM" diff "$commit" "${options[@]}" --format markdown >>"$GITHUB_STEP_SUMMARY"
	check+=(--since "$commit")
elif [[ $base == "$EVENT_BASE" ]]; then
	echo '::notice title=skillsp::The earlier commit cannot be fetched, as after a force push. So all findings are reported.'
else
	fail "The base is not in the clone, and cannot be fetched. $advice"
fi
"$PROGRAM" "${check[@]}"
