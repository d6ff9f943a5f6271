<?xml version="1.0" encoding="utf-8"?>
<!-- The package's name and API levels are in gradle.properties. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android">
  <uses-feature android:glEsVersion="0x00030001" android:required="true" />
  <application android:label="Terrain flyover" android:icon="@drawable/icon"
               android:hasCode="false" android:extractNativeLibs="false">
    <activity android:name="android.app.NativeActivity" android:exported="true"
              android:configChanges="orientation|screenSize|smallestScreenSize|screenLayout|density|uiMode|keyboard|keyboardHidden|navigation"
              android:screenOrientation="fullUser"
              android:theme="@android:style/Theme.NoTitleBar.Fullscreen">
      <meta-data android:name="android.app.lib_name" android:value="terrain_flyover" />
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
