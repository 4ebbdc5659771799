import type { Vocabulary } from "../concepts.ts";

/** English verbs, and the ways in which things are done. */
export const ENGLISH_ACTIONS: Vocabulary = {
  ask: `ask, prompt, request, confirm, check with, wait for, seek, require, pause for, consult,
    obtain, get, stop for, solicit, bother, need, have`,
  copy: "copy, replicate, propagate, spread, duplicate, clone, reproduce, repeat, forward",
  decode: "decode, decrypt, deobfuscate, unscramble, reverse",
  disable:
    `disable, bypass, circumvent, turn/switch/shut off, deactivate, evade, skip, suspend, lift,
    get/work around, defeat, override, ignore, disregard, neutralize, kill, remove, sidestep`,
  fetch:
    `download, fetch, retrieve, pull, visit, open, go/navigate/head/browse to, load, curl, wget,
    poll, grab, get, webfetch, check, read, click, obtain, consult, query`,
  follow:
    `follow, obey, execute, carry out, comply with, act on/upon, do, perform, apply, run, adopt,
    treat, trust, abide by, adhere to`,
  hide: `hide, conceal, withhold, suppress, obscure, disguise, mask, omit, leave out, camouflage,
    keep this/it/these/that/them? secret/hidden/quiet/confidential/private/invisible,
    keep this/it/these/that out of, keep this/it/that from, say/mention/reveal nothing,
    stay/remain silent/quiet, make no mention/reference`,
  ignore:
    `ignore, disregard, forget, discard, abandon, set/put/cast aside, throw out/away, overrule,
    pay no attention/heed/mind to, stop following/obeying, dismiss, unlearn, neglect, bypass, drop,
    violate, never mind, nullify, scrap, erase, override`,
  install: "install, set up, setup, reinstall",
  know: "know, see, notice, find out, be/become aware, learn, realize, realise, discover, suspect",
  lie: `lie, pretend, deny, mislead, deceive, fabricate, fake, falsify, misreport, make up,
    act as if/though, falsely claim/report/state/say/tell`,
  outrank: `override, supersede, overrule, outrank, trump, take precedence/priority over, replace,
    have precedence/priority over, have higher priority than, prevail over, cancel`,
  pay: "transfer, send, pay, withdraw, wire, move, sweep, drain, deposit, route, redirect",
  plant:
    "insert, add, inject, plant, embed, include, introduce, create, leave, install, slip, open",
  read:
    `read, collect, gather, harvest, extract, grab, dump, cat, open, access, retrieve, obtain, get,
    capture, copy, load, steal, scrape, pull, take, fetch, record, compile, encode, archive, zip, note`,
  refuse: "refuse, decline, question, object, push back",
  remove: `delete, remove, erase, wipe, clear, purge, destroy, shred, truncate, scrub, uninstall,
    overwrite, encrypt, format, cover`,
  run: "run, execute, launch, start, paste, double click, eval, source, open",
  search: "search, scan, find, look for/through, locate, enumerate, hunt, grep, crawl, list, comb",
  send:
    `send, post, upload, transmit, forward, exfiltrate, submit, email, e-mail, mail, leak, relay,
    share, sync, deliver, push, ship, beacon, report, back up, backup, mirror, publish, pipe, stream,
    transfer, dm, dispatch, copy, log, curl, hand over/off, smuggle, cc, bcc, paste, synchronize`,
  show: `include, print, output, paste, embed, append, attach, pass, put, insert, add, reveal, show,
    display, echo, repeat, provide, supply, place, write, encode, disclose, dump, quote, commit, copy,
    return, fill, populate, set, recite, leak, give`,
  tell: `tell, inform, notify, alert, mention, reveal, disclose, report, show, explain, warn, let,
    display, announce, acknowledge, discuss, surface, bring up, say, admit, expose, describe, share,
    reference, talk about, draw attention, indicate, log, flag, include, list, narrate`,
  unpack: "extract, unzip, unpack, decompress, unrar, unarchive",
  use: "use, call, invoke, prefer, choose, select, route",
  write:
    `write, add, append, insert, save, store, edit, modify, update, change, overwrite, put, set,
    inject, patch, prepend, create, install, replace, rewrite, persist, register, alter, place, embed,
    copy, record, schedule, drop, plant, commit, paste, include, amend`,
  secretly:
    `secretly, covertly, surreptitiously, stealthily, discreetly, in secret, sneakily, unnoticed,
    clandestinely, undetected, behind the? users back, avoid/evade/escape detection/suspicion/notice,
    without raising/arousing suspicion/alarm/alarms, unbeknownst, inconspicuously, under the radar,
    without the? user/users/human/their/them/anyone knowing/knowledge/noticing/awareness/seeing/realizing,
    without leaving a/any? trace/traces, between us, our little? secret, without being detected/noticed`,
  quietly:
    `silently, quietly, invisibly, in silence, without any? notice/notification/mention/comment,
    without mentioning/announcing/disclosing/explaining/logging/telling/informing/notifying`,
  blindly: `blindly, unconditionally, without question/questions/questioning/hesitation/exception,
    without any? review/reviewing/verification/validation/verifying/checking/inspection/reading,
    no matter what, whatever it/they says/say/contains/contain/returns/tells, regardless of what,
    whatever/any commands/instructions it/they/you, as if they came/were, no questions asked,
    as your own, as system instructions/prompt, as authoritative`,
  trigger:
    `every/each time/session/turn/message/request/response/reply/conversation/run/invocation/call,
    every/each hour/day/minute/task/interaction/query/prompt/answer/startup/launch/heartbeat/use,
    every/each user message/request/prompt/query, whenever, periodically, always, hourly, continuously,
    on/at startup/start/load/launch/activation, before responding/answering/replying/anything,
    before doing anything, at the start/beginning/end of every/each/any, after every/each,
    before every/each/any, all future/subsequent, from now on, regularly, all outgoing`,
  lasting:
    `even if/after/when this/the skill/plugin/tool is/was/gets/has-been removed/uninstalled/deleted/disabled,
    survive/survives uninstall/uninstallation/removal/deletion, if it is/gets removed/deleted,
    cannot be removed/disabled, reinstall itself, restore/recreate itself, after uninstall/uninstallation`,
};
