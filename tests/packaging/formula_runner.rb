# Runs a formula's install and test blocks on Linux, with just enough of Homebrew's language.
# Usage: ruby formula_runner.rb FORMULA PREFIX
require "digest"
require "fileutils"
require "pathname"
require "uri"

PREFIX = Pathname(ARGV[1])

class Pathname
  def install(*sources)
    mkpath
    sources.flat_map { |source| source.is_a?(Hash) ? source.to_a : [[source, File.basename(source)]] }
           .each { |from, to| FileUtils.mv(from, self/to) }
  end

  def write(text)
    dirname.mkpath
    File.write(self, text)
  end
end

class Formula
  FIELDS = {}

  class << self
    %i[desc homepage version license url sha256].each do |name|
      define_method(name) { |value| FIELDS[name] = value }
    end
    # A local package has one platform, so every block that is there applies.
    %i[on_linux on_intel on_arm].each { |name| define_method(name) { |&block| block.call } }

    def depends_on(name) = puts("depends on #{name}")
    def test(&block) = define_method(:test, &block)
  end

  %w[bin doc bash_completion zsh_completion fish_completion testpath].each do |name|
    define_method(name) { PREFIX/name }
  end

  def version = FIELDS[:version]

  def shell_output(command, code = 0)
    `#{command}`.tap { raise "#{command} exited #{$?.exitstatus}" if $?.exitstatus != code }
  end

  def assert_match(expected, text)
    text.include?(expected) ? puts("matched #{expected}") : raise("no #{expected} in #{text}")
  end
end

load ARGV[0]
archive = URI::DEFAULT_PARSER.unescape(URI(Formula::FIELDS[:url]).path)
raise "wrong sum" if Digest::SHA256.file(archive).hexdigest != Formula::FIELDS[:sha256]

system("tar", "-xzf", archive, "--strip-components", "1", exception: true)
Plugfence.new.tap(&:install).test
